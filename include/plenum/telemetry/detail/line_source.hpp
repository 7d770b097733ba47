#pragma once

// Lines of a stream, read in blocks, with the position for messages.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/units/input_error.hpp"

namespace plenum::detail {

inline constexpr std::size_t longest_line = std::size_t{1} << 20U;

class line_source {
 public:
  line_source(std::istream& stream, std::string name) : stream_(stream), name_(std::move(name)) {
    const std::string_view head = peek(block);
    if (head.starts_with("\xef\xbb\xbf")) at_ = 3;
    // Spreadsheets on the Macintosh still end lines with a bare carriage return.
    if (head.find('\n') == npos && head.find('\r') != npos) line_end_ = '\r';
  }

  /// The next line without its ending, valid until the next call of `next` or `peek`.
  std::optional<std::string_view> next() {
    std::size_t end = unread().find(line_end_);
    while (end == npos && unread().size() <= longest_line && fill()) end = unread().find(line_end_);
    std::string_view line = unread().substr(0, end);
    if (end == npos && line.empty()) return std::nullopt;
    ++line_;
    check_length(line, line_);
    unterminated_ = end == npos;
    at_ += line.size() + (unterminated_ ? 0 : 1);
    while (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

  /// Up to `bytes` of the text ahead, left unread.
  std::string_view peek(std::size_t bytes) {
    while (unread().size() < bytes && fill()) {
    }
    return unread().substr(0, bytes);
  }

  /// The next block of text, whatever lines it holds; empty at the end.
  std::string_view next_block() {
    const std::string_view text = peek(block);
    at_ += text.size();
    return text;
  }

  /// Takes the first line off a text that `peek` gave.
  std::string_view take_line(std::string_view& ahead) const {
    std::string_view line = take_until(ahead, line_end_);
    while (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

  void check_length(std::string_view line, std::int64_t number) const {
    if (line.size() > longest_line) fail_at(number, "the line is longer than the limit of 1 MiB");
  }

  /// The size of the input over that of the part read, as far as the stream can tell.
  [[nodiscard]] double growth_ahead() const {
    const auto beyond =
        static_cast<double>(std::max<std::streamsize>(0, stream_.rdbuf()->in_avail()));
    return 1 + (beyond + static_cast<double>(unread().size())) /
                   static_cast<double>(dropped_ + at_ + 1);
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The number of the last line read, from 1.
  [[nodiscard]] std::int64_t line() const { return line_; }
  /// Whether the input stopped within the last line read.
  [[nodiscard]] bool unterminated() const { return unterminated_; }

  [[noreturn]] void fail_at(std::int64_t line, const std::string& cause) const {
    fail(printable(name_) + ':' + std::to_string(line) + ": " + cause);
  }
  [[noreturn]] void fail_here(const std::string& cause) const {
    fail_at(std::max<std::int64_t>(line_, 1), cause);
  }

 private:
  static constexpr std::size_t block = std::size_t{1} << 16U;
  static constexpr std::size_t npos = std::string_view::npos;

  [[nodiscard]] std::string_view unread() const { return std::string_view(buffer_).substr(at_); }

  bool fill() {
    dropped_ += at_;
    buffer_.erase(0, std::exchange(at_, 0));
    const std::size_t kept = buffer_.size();
    buffer_.resize(kept + block);
    stream_.read(buffer_.data() + kept, block);
    if (stream_.bad()) fail_at(line_ + 1, "the input could not be read");
    buffer_.resize(kept + static_cast<std::size_t>(stream_.gcount()));
    return buffer_.size() > kept;
  }

  std::istream& stream_;
  std::string name_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t dropped_ = 0;
  std::int64_t line_ = 0;
  char line_end_ = '\n';
  bool unterminated_ = false;
};

}  // namespace plenum::detail
