#pragma once

// One lane of a serving engine, step by step: continuous batching with chunked prefill.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <functional>
#include <queue>
#include <vector>

#include "plenum/workloads/detail/lane_traffic.hpp"
#include "plenum/workloads/detail/serving_step.hpp"

namespace plenum::detail {

/// A request on its way through the lanes. Times are in seconds.
struct lane_request {
  double arrival = 0;  // at the lane in hand
  double prompt = 0;
  double output = 0;
  double first_token = 0;
  double last_token = 0;
};

class lane_simulator {
 public:
  lane_simulator(const serving_lane& model, lane_role role) : model_(&model), role_(role) {}

  /// Requests come in order of arrival, and must outlive the lane.
  void submit(lane_request& request) {
    run_until(request.arrival);
    clock_ = (std::max)(clock_, request.arrival);
    waiting_.push_back(&request);
  }

  /// Runs every step that starts before `time`.
  void run_until(double time) {
    while (clock_ < time && outstanding() > 0) {
      if (!prefill_step()) decode_steps(time);
    }
  }

  [[nodiscard]] std::size_t outstanding() const { return waiting_.size() + running_.size(); }

  /// A request reserves room for its whole answer, so none is ever evicted.
  [[nodiscard]] double cache_of(const lane_request& r) const {
    return model_->reach.at(r.prompt + (role_ == lane_role::prefill ? 0 : r.output));
  }

 private:
  struct sequence {
    double last_step;
    lane_request* request;
    friend bool operator>(const sequence& a, const sequence& b) {
      return a.last_step > b.last_step;
    }
  };

  bool admit(const lane_request& r, std::size_t starting) {
    const auto holders = running_.size() + starting;
    const bool has_room = static_cast<double>(holders) < model_->max_batch &&
                          cache_used_ + cache_of(r) <= model_->cache;
    if (holders > 0 && !has_room) return false;
    cache_used_ += cache_of(r);
    return true;
  }

  /// Fills the token budget from the head of the queue. False if no prompt can make progress.
  bool prefill_step() {
    step_load load = decoding_;
    double room = (std::max)(model_->token_budget - decoding_.sequences, 1.0);
    std::size_t finished = 0;
    while (room > 0 && finished < waiting_.size()) {
      const lane_request& r = *waiting_[finished];
      if (head_left_ == 0 && !admit(r, finished)) break;
      if (role_ != lane_role::decode) {
        const step_load whole = model_->prefill(r.prompt);
        if (head_left_ == 0) head_left_ = whole.prompt_tokens;
        const double chunk = (std::min)(head_left_, room);
        load = load + (chunk / whole.prompt_tokens) * whole;
        room -= chunk;
        head_left_ -= chunk;
        if (head_left_ > 0) break;
      }
      ++finished;
    }
    if (load.prompt_tokens > 0) advance(1, model_->cost.time(load));
    for (std::size_t i = 0; i < finished; ++i) start_decoding();
    return load.prompt_tokens > 0;
  }

  void start_decoding() {
    lane_request& r = *waiting_.front();
    waiting_.pop_front();
    if (role_ != lane_role::decode) r.first_token = clock_;
    r.last_token = clock_;
    if (role_ == lane_role::prefill || r.output < 2) {
      cache_used_ -= cache_of(r);
      return;
    }
    decoding_ = decoding_ + model_->decode(r.prompt, r.output);
    running_.push({steps_ + r.output - 1, &r});
  }

  /// Steps are alike until a sequence ends or a request arrives, so they are taken in one stride.
  void decode_steps(double until) {
    if (running_.empty()) return;
    const double step = model_->cost.time(decoding_);
    advance((std::min)(running_.top().last_step - steps_, std::ceil((until - clock_) / step)),
            step);
  }

  void advance(double steps, double step_time) {
    steps_ += steps;
    clock_ += steps * step_time;
    while (!running_.empty() && running_.top().last_step <= steps_) {
      lane_request& r = *running_.top().request;
      running_.pop();
      r.last_token = clock_;
      cache_used_ -= cache_of(r);
      decoding_ = decoding_ + -1.0 * model_->decode(r.prompt, r.output);
    }
  }

  const serving_lane* model_;
  lane_role role_;
  double clock_ = 0;
  double steps_ = 0;
  double cache_used_ = 0;
  double head_left_ = 0;  // tokens of an admitted prompt that are still to be prefilled
  step_load decoding_;
  std::deque<lane_request*> waiting_;
  std::priority_queue<sequence, std::vector<sequence>, std::greater<>> running_;
};

}  // namespace plenum::detail
