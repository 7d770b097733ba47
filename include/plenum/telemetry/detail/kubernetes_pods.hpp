#pragma once

// The Pods of Kubernetes as a job log.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/kubernetes_nodes.hpp"
#include "plenum/telemetry/detail/timestamps.hpp"
#include "plenum/telemetry/job_log.hpp"

namespace plenum::detail {

using resource_amounts = std::map<std::string, double>;

/// A request defaults to its limit, which is how GPUs are usually asked for.
inline resource_amounts requests_in(const json_part& resources) {
  resource_amounts amounts;
  for (const char* key : {"limits", "requests"}) {
    for (const auto& [name, text] : resources[key].texts()) {
      amounts[name] = amount_of(resources, name, text);
    }
  }
  return amounts;
}

/// What the scheduler reserves (Kubernetes's "Resource sharing within containers"): init containers
/// run one at a time before the rest, and sidecars run on beside all that follow them.
inline resource_amounts reserved_by(const json_part& spec) {
  resource_amounts running;
  resource_amounts peak;
  for (const json_part& container : spec["initContainers"].items()) {
    const bool sidecar = container["restartPolicy"].text() == "Always";
    for (const auto& [name, amount] : requests_in(container["resources"])) {
      peak[name] = (std::max)(peak[name], running[name] + amount);
      if (sidecar) running[name] += amount;
    }
  }
  for (const json_part& container : spec["containers"].items()) {
    for (const auto& [name, amount] : requests_in(container["resources"])) running[name] += amount;
  }
  for (const auto& [name, amount] : running) peak[name] = (std::max)(peak[name], amount);
  for (const auto& [name, text] : spec["resources"]["requests"].texts()) {
    peak[name] = amount_of(spec, name, text);
  }
  for (const auto& [name, text] : spec["overhead"].texts())
    peak[name] += amount_of(spec, name, text);
  return peak;
}

class pod_reader : public report_writer<job_log> {
 public:
  /// Nodes tell the type of a pod's GPUs, and their heartbeats when the export was taken.
  void add_node(const json_part& node) {
    cards_[node["metadata"]["name"].text()] = cards_of(node);
    for (const json_part& each : node["status"]["conditions"].items())
      time_at(each["lastHeartbeatTime"]);
  }

  void add(const json_part& pod) {
    count_row();
    const json_part about = pod["metadata"];
    const std::string name = about["namespace"].text() + '/' + about["name"].text();
    if (name.ends_with('/')) pod.fail_here("the pod has no name");
    name_table& names = result.names;
    pod_record record{.node = pod["spec"]["nodeName"].text(),
                      .source = result.sources.size() - 1,
                      .line = pod.line()};
    job_record& job = record.job;
    job.id = names.add(name);  // As the metrics name it.
    job.name = names.add(about["name"].text());
    job.account = names.add(about["namespace"].text());
    job.partition = names.add(about["labels"]["kueue.x-k8s.io/queue-name"].text());
    job.qos = names.add(pod["spec"]["priorityClassName"].text());
    job.node_list = names.add(record.node);
    job.submit = time_at(about["creationTimestamp"]);
    set_sizes(pod["spec"], record);
    set_course(pod["status"], job);
    const auto [place, added] = index_.try_emplace(
        name + ' ' + about["uid"].text() + about["creationTimestamp"].text(), pods_.size());
    if (added) return pods_.push_back(std::move(record));
    skip("a pod that was listed before", pod.line());
    const auto progress = [](const job_record& of) {
      return std::pair(has_ended(of.state), of.started);
    };
    if (progress(job) >= progress(pods_[place->second].job))
      pods_[place->second] = std::move(record);
  }

  [[nodiscard]] bool empty() const { return pods_.empty(); }

  job_log finish() {
    for (pod_record& pod : pods_) {
      job_record& job = pod.job;
      if (job.start && !has_ended(job.state)) {
        job.run_time = latest_ - *job.start;
        flag_pod("a running pod counts until the latest time in the export", pod);
      }
      if (const auto cards = cards_.find(pod.node); cards != cards_.end()) {
        if (pod.whole_cards && !cards->second.type.empty()) {
          job.gpu_type = result.names.add(cards->second.type);
        }
        job.gpus = *job.gpus / cards->second.replicas;
      } else if (pod.sliced) {
        job.gpus = std::nullopt;
        flag_pod("a pod has slices of GPUs, and its node was not given: GPUs are unknown", pod);
      }
      result.attempts.push_back(job);
    }
    result.format = log_format::kubernetes;
    result.clock_start = duration{};
    return std::exchange(*this, {}).result;
  }

 private:
  struct pod_record {
    job_record job{};
    std::string node{};
    std::size_t source = 0;
    std::int64_t line = 0;
    bool whole_cards = false;
    bool sliced = false;
  };

  void flag_pod(std::string_view reason, const pod_record& pod) {
    add_note(result.report, row_action::flagged, reason, result.sources[pod.source], pod.line);
  }

  recorded<duration> time_at(const json_part& part) {
    const std::string text = part.text();
    if (text.empty() || text.starts_with("1970-")) return {};  // Of a container that never ran.
    const auto time = parse_timestamp(text, date_order::from_file);
    if (!time || time->base > latest_time_seconds) part.fail_here(quote(text) + " is not a time");
    latest_ = (std::max)(latest_, *time);
    return *time;
  }

  void set_sizes(const json_part& spec, pod_record& pod) {
    resource_amounts amounts = reserved_by(spec);
    resource_list list;
    double gpus = 0;
    bool mig = false;
    for (const auto& [name, amount] : amounts) {
      const bool instance = name.starts_with(mig_resource);
      const bool whole = is_among(name, whole_gpu_resources) || name == "nvidia.com/gpu.shared";
      if (amount == 0 || (!instance && !whole)) continue;
      gpus += amount;
      mig |= instance;
      pod.whole_cards |= whole;
      pod.sliced |= name.ends_with(".shared");
      if (instance) list.add_gpu_type(name.substr(mig_resource.size()));
    }
    if (mig) flag("each MIG instance counts as one GPU of its profile's type", pod.line);
    if (mig && std::exchange(pod.whole_cards, false)) list.add_gpu_type("other");
    if (pod.whole_cards) {
      list.gpu_type = in_lower_case(spec["nodeSelector"]["nvidia.com/gpu.product"].text());
    }
    if (amounts["cpu"] == 0) flag("a pod asks for no CPU, so it reserves none", pod.line);
    pod.job.cores = core_count{amounts["cpu"]};
    if (amounts["memory"] > 0) pod.job.memory = data_size{amounts["memory"]};
    pod.job.nodes = node_count{1};
    pod.job.gpus = gpu_count{gpus};
    pod.job.gpu_type = result.names.add(list.gpu_type);
    if (!spec["resourceClaims"].items().empty()) {
      pod.job.gpus = std::nullopt;
      flag("a pod claims devices by dynamic resource allocation: GPUs are unknown", pod.line);
    }
  }

  static job_state state_of(const json_part& status, bool out_of_memory) {
    const std::string phase = status["phase"].text();
    const std::string reason = status["reason"].text();
    if (phase == "Succeeded") return job_state::completed;
    if (phase != "Failed")
      return status["startTime"].is_null() ? job_state::pending : job_state::running;
    if (reason == "DeadlineExceeded") return job_state::timed_out;
    if (is_among(reason, "Evicted Preempting")) return job_state::preempted;
    if (is_among(reason, "NodeLost NodeShutdown Shutdown")) return job_state::node_failed;
    return out_of_memory ? job_state::out_of_memory : job_state::failed;
  }

  /// A pod holds its resources from `startTime`, while its images are still being pulled.
  void set_course(const json_part& status, job_record& job) {
    for (const json_part& each : status["conditions"].items()) time_at(each["lastTransitionTime"]);
    recorded<duration> end;
    bool out_of_memory = false;
    for (const char* key : {"initContainerStatuses", "containerStatuses"}) {
      for (const json_part& container : status[key].items()) {
        time_at(container["state"]["running"]["startedAt"]);
        const json_part ended = container["state"]["terminated"];
        const auto time = time_at(ended["finishedAt"]);
        if (time && !(*time < *end)) end = time;
        out_of_memory |= ended["reason"].text() == "OOMKilled";
      }
    }
    job.state = state_of(status, out_of_memory);
    job.start = time_at(status["startTime"]);
    job.started = job.start.has_value();
    if (!has_ended(job.state)) return;
    job.end = end;
    if (job.start && end) job.run_time = (std::max)(duration{}, *end - *job.start);
    if (job.start && !end) flag("a pod ended at a time that it does not give", status.line());
  }

  std::vector<pod_record> pods_;
  std::map<std::string, std::size_t> index_;
  std::map<std::string, node_cards> cards_;
  duration latest_{};
};

/// Reads a List, NodeList, PodList, Node or Pod.
inline void read_kubernetes(line_source& lines, const std::string& name, inventory_builder& nodes,
                            pod_reader& pods) {
  bool any_node = false;
  bool any_pod = false;
  const auto add = [&](const json_part& item, const json_part& list) {
    const std::string kind = item["kind"].is_null() ? list["kind"].text() : item["kind"].text();
    if (is_among(kind, "Node NodeList")) {
      if (!std::exchange(any_node, true)) nodes.begin(name);
      add_kubernetes_node(item, nodes);
      pods.add_node(item);
    } else if (is_among(kind, "Pod PodList")) {
      if (!std::exchange(any_pod, true)) pods.begin(name);
      pods.add(item);
    } else {
      item.fail_here("the kind " + quote(kind) +
                     " is not read. Run: kubectl get nodes,pods -A -o json");
    }
  };
  json_item_reader items(lines, name, "items", add);
  const json_part document = items.read();
  if (document["items"].is_null()) add(document, document);
  if (!any_node && !any_pod) document.fail_here("the list holds no nodes or pods");
  if (!document["metadata"]["continue"].text().empty()) {
    if (any_node) nodes.flag("the list is one page of several", 1);
    if (any_pod) pods.flag("the list is one page of several", 1);
  }
}

}  // namespace plenum::detail
