#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/csv_times.hpp"
#include "plenum/telemetry/request_log.hpp"

namespace plenum::detail {

class request_reader {
 public:
  enum field : std::uint8_t { time, prompt, output, cached, model };
  static constexpr auto fields = std::to_array<csv_field>({
      {"time", csv_measure::time,
       "arrivaltime arrival arrivedat timestamp datetime requesttime starttime createdat created "
       "time ts"},
      {"prompt", csv_measure::count,
       "prompttokens inputtokens contexttokens requesttokens numprompttokens numprefilltokens "
       "numinputtokens inputlength inputlen promptlength promptlen tokensin isl"},
      {"output", csv_measure::count,
       "outputtokens completiontokens generatedtokens generationtokens responsetokens "
       "numdecodetokens numoutputtokens outputlength outputlen tokensout osl"},
      {"cached", csv_measure::count, "cachedtokens cachedprompttokens"},
      {"model", csv_measure::text, "model modelname"},
  });

  /// Whether the text ahead is a table of requests, and not one of their sums. Reads nothing.
  static bool recognises(line_source& lines, const csv_options& options) {
    const auto counts_requests = [](const std::string& title) {
      return is_among(plain_title(title), "requests numrequests requestcount count calls");
    };
    const auto is_header = [&](const csv_header& line, auto /*below*/) {
      const csv_columns found(fields, line.titles, options.columns);
      return found.has(prompt) && found.has(output) &&
             std::ranges::none_of(line.titles, counts_requests);
    };
    return find_header(lines, options.delimiter, is_header).has_value();
  }

  request_reader(line_source& lines, request_log& log, const csv_options& options)
      : log_(log),
        row_(lines, header_naming(fields, lines, options, "a time, prompt and output tokens"),
             log.report),
        columns_(fields, row_.header().titles, options.columns),
        cells_(row_, options.decimals),
        times_(row_, cells_, options.dates) {}

  void read() {
    if (!columns_.fault().empty()) row_.fail(columns_.fault());
    for (const field needed : {time, prompt, output}) {
      if (columns_.has(needed)) continue;
      row_.fail("no column is recognised as " + quote(fields[needed].name) +
                "; rename it, or map it (csv_options::columns)");
    }
    row_.flag_unread(columns_);
    while (row_.next()) read_row();
    if (log_.requests.empty()) row_.fail("the log holds no answered requests");
    if (!times_.dated() && !columns_[time].unit)
      row_.flag("times have no unit; seconds are assumed");
    if (log_.names.size() > 2) row_.flag("the requests are for several models");
    sort_by(log_.requests, [](const auto& each) { return each.arrival.base; });
    if (evenly_spaced()) row_.flag("the rows are evenly spaced, so each may be a sum of requests");
    log_.clock_start = times_.clock_start();
  }

 private:
  recorded<token_count> tokens(field which) {
    const auto count = columns_.has(which) ? cells_.amount(columns_[which]) : std::nullopt;
    if (!count) return {};
    if (*count != std::floor(*count)) row_.reject(columns_[which].index, "it must be whole");
    return token_count{*count};
  }

  [[nodiscard]] bool evenly_spaced() const {
    const std::vector<request_record>& all = log_.requests;
    if (all.size() < 4) return false;
    const duration step = all[1].arrival - all[0].arrival;
    const auto differs = [&](const auto& a, const auto& b) {
      return b.arrival - a.arrival != step;
    };
    return step >= duration{60} && std::ranges::adjacent_find(all, differs) == all.end();
  }

  void read_row() {
    const recorded<duration> arrival = times_.moment(columns_[time]);
    if (!arrival) row_.reject(columns_[time].index, "every request needs a time");
    request_record request{*arrival, *tokens(prompt), *tokens(output), tokens(cached)};
    if (!(request.prompt > token_count{} && request.output > token_count{})) {
      return row_.skip("no prompt or no output, as when a request fails");
    }
    if (*request.cached > request.prompt) {
      row_.reject(columns_[cached].index, "it must be at most the prompt's tokens");
    }
    if (columns_.has(model)) request.model = log_.names.add(row_[columns_[model].index]);
    ++log_.report.rows_read;
    log_.requests.push_back(request);
  }

  request_log& log_;
  csv_rows row_;
  csv_columns columns_;
  csv_cells cells_;
  csv_times times_;
};

}  // namespace plenum::detail
