#pragma once

// The grammar of Prometheus's text exposition format, and of OpenMetrics.

#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "plenum/telemetry/detail/cell_splitter.hpp"
#include "plenum/telemetry/detail/log_builder.hpp"
#include "plenum/units/detail/double_from_chars.hpp"

namespace plenum::detail {

using label_set = std::map<std::string, std::string, std::less<>>;

/// The first of the blank-separated labels that is set.
inline std::string label_in(const label_set& labels, std::string_view names) {
  while (!names.empty()) {
    const auto found = labels.find(take_until(names, ' '));
    if (found != labels.end() && !found->second.empty()) return found->second;
  }
  return {};
}

struct prometheus_sample {
  std::string_view name{};
  label_set labels{};
  std::optional<double> value{};  ///< Nothing if it is absent or text.
  recorded<duration> time{};
};

/// A whole text as Go's ParseFloat reads it, "+Inf" and "NaN" included.
inline std::optional<double> parse_float(std::string_view text) {
  take(text, '+');
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = double_from_chars(text.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

inline std::string_view take_metric_name(std::string_view& text) {
  if (text.empty() || is_digit(text.front())) return {};
  return take_while(text,
                    [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == ':'; });
}

inline std::optional<std::string> take_label_value(std::string_view& text) {
  if (!take(text, '"')) return std::nullopt;
  std::string value;
  while (!take(text, '"')) {
    const bool escaped = take(text, '\\');
    if (text.empty()) return std::nullopt;
    value += escaped && text.front() == 'n' ? '\n' : text.front();
    text.remove_prefix(1);
  }
  return value;
}

inline bool take_labels(std::string_view& text, label_set& labels) {
  const auto take_mark = [&](char mark) {
    take_while(text, is_blank);
    const bool found = take(text, mark);
    take_while(text, is_blank);
    return found;
  };
  if (!take_mark('{')) return true;
  while (!take_mark('}')) {
    const std::string_view name = take_metric_name(text);
    const auto value = take_mark('=') ? take_label_value(text) : std::nullopt;
    if (name.empty() || !value || !labels.emplace(name, *value).second) return false;
    if (labels.size() > most_fields || (!take_mark(',') && !text.starts_with('}'))) return false;
  }
  return true;
}

/// `name{label="value"} number [time]`; nothing if the line has another shape.
inline std::optional<prometheus_sample> parse_prometheus_line(std::string_view text) {
  text = trim_blanks(text);
  prometheus_sample sample{.name = take_metric_name(text)};
  if (sample.name.empty() || text.find_first_not_of("{ \t") == 0) return std::nullopt;
  if (!take_labels(text, sample.labels)) return std::nullopt;
  const auto words = split_words(text.substr(0, text.find('#')), " \t");  // "#" starts an exemplar.
  if (!words.empty()) sample.value = parse_float(words[0]);
  if (words.size() < 2 || !sample.value) return sample;
  // Prometheus counts milliseconds and OpenMetrics seconds; no real time could be either.
  const double stamp = parse_float(words[1]).value_or(-1);
  const double seconds = stamp > 1e11 ? stamp / 1000 : stamp;
  if (words.size() > 2 || !(seconds >= 1e8 && seconds < latest_time_seconds)) return std::nullopt;
  sample.time = duration{seconds};
  return sample;
}

/// Whether the first 20 lines can only be Prometheus text. Reads none.
inline bool is_prometheus_text(line_source& lines) {
  std::string_view ahead = lines.peek(std::size_t{1} << 16U);
  bool bare_sample = false;  // As a title such as "gpu_jobs 2025" would be.
  bool other_text = false;
  for (int tried = 0; tried < 20 && !ahead.empty(); ++tried) {
    const std::string_view line = trim_blanks(lines.take_line(ahead));
    if (line.starts_with("# HELP ") || line.starts_with("# TYPE ")) return true;
    const auto sample = parse_prometheus_line(line);
    other_text |= !line.empty() && !line.starts_with('#') && !(sample && sample->value);
    if (!sample) continue;
    if (!sample->labels.empty()) return true;
    bare_sample |= sample->name.find('_') != std::string_view::npos;
  }
  return bare_sample && !other_text;
}

}  // namespace plenum::detail
