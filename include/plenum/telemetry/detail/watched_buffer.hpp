#pragma once

// Lets the start of any stream, a pipe included, be looked at before it is read.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <streambuf>
#include <string>
#include <utility>

#include "plenum/units/detail/text.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum::detail {

class watched_buffer : public std::streambuf {
 public:
  /// `on_bytes` is told the size of each block taken from the source.
  watched_buffer(std::istream& source, std::string name, std::function<void(std::int64_t)> on_bytes)
      : source_(source), name_(std::move(name)), on_bytes_(std::move(on_bytes)) {
    refill();
  }

  /// The first 64 KiB, until reading starts.
  [[nodiscard]] const std::string& head() const { return block_; }

 protected:
  int_type underflow() override {
    refill();
    return block_.empty() ? traits_type::eof() : traits_type::to_int_type(block_.front());
  }
  std::streamsize showmanyc() override { return source_.rdbuf()->in_avail(); }

 private:
  void refill() {
    block_.resize(std::size_t{1} << 16U);
    source_.read(block_.data(), static_cast<std::streamsize>(block_.size()));
    if (source_.bad()) fail(printable(name_) + ": the input could not be read");
    block_.resize(static_cast<std::size_t>(source_.gcount()));
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    if (!block_.empty()) on_bytes_(source_.gcount());
  }

  std::istream& source_;
  std::string name_;
  std::function<void(std::int64_t)> on_bytes_;
  std::string block_;
};

}  // namespace plenum::detail
