#pragma once

// Replaces the names in each kind of export, and in the site.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "plenum/planning/detail/pseudonyms.hpp"
#include "plenum/planning/site.hpp"
#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/evidence.hpp"
#include "plenum/telemetry/wait_reasons.hpp"

namespace plenum::detail {

class anonymizer {
 public:
  explicit anonymizer(const site& place) {
    for (const class_rule& rule : place.measures.classes)
      parts_.insert(rule.name_parts.begin(), rule.name_parts.end());
    for (const any_workload& work : place.planned) {
      const std::string alias =
          std::visit([this](const auto& held) { return planned_(held.name); }, work);
      if (const auto* service = std::get_if<inference>(&work)) {
        served_.emplace_back(service->name.view(), alias);
        served_.emplace_back(service->model.name.view(), alias);
      }
    }
  }

  void hide(job_log& log) {
    name_table names;
    const auto replace = [&](name_id job_record::*field, auto&& new_name) {
      std::vector<name_id> known(log.names.size());
      for (job_record& attempt : log.attempts) {
        name_id& id = known[static_cast<std::size_t>(attempt.*field)];
        if (id == name_id::none) id = names.add(new_name(log.names[attempt.*field]));
        attempt.*field = id;
      }
    };
    const auto same = [](std::string_view name) { return name; };
    replace(&job_record::user, users_);
    replace(&job_record::account, accounts_);
    replace(&job_record::partition, partitions_);
    replace(&job_record::qos, tiers_);
    replace(&job_record::cluster, pseudonyms("cluster"));
    replace(&job_record::id, [this](std::string_view id) { return job_id(id); });
    replace(&job_record::name, [this](std::string_view name) { return matched_parts(name); });
    replace(&job_record::reason, reason_word);
    replace(&job_record::gpu_type, same);
    replace(&job_record::node_list, [this](std::string_view list) { return hosts_.list(list); });
    log.names = std::move(names);
    log.machine.computer = log.machine.installation = "";
  }

  void hide(inventory& cluster) {
    for (inventory_node& each : cluster.nodes) {
      each.name = hosts_(each.name);
      each.reason.clear();
      partitions_.replace(each.partitions);
    }
  }

  void hide(downtime_log& log) {
    for (downtime_event& event : log.events) {
      event.node = hosts_(event.node);
      event.reason.clear();
    }
  }

  void hide(queue_samples& queue) {
    for (queue_sample& sample : queue.samples) {
      for (waiting_job& job : sample.waiting) {
        job.id = job_id(job.id);
        job.reason = std::string(reason_word(job.reason));
        job.partition = partitions_(job.partition);
        job.user = users_(job.user);
        job.account = accounts_(job.account);
        job.qos = tiers_(job.qos);
      }
    }
  }

  void hide(metric_log& log) {
    for (metric_series& series : log.series) {
      series.labels.job = job_id(series.labels.job);
      series.labels.node = hosts_(series.labels.node);
    }
    for (served_traffic& traffic : log.traffic) traffic.model = model_name(traffic.model);
  }

  void hide(request_log& log) {
    name_table names;
    for (request_record& request : log.requests)
      request.model = names.add(model_name(log.names[request.model]));
    log.names = std::move(names);
  }

  static void hide(series_log& log) {
    pseudonyms names("series");
    for (time_series& each : log.series) each.name = names(each.name);
  }

  template <class Export>
  void hide(std::optional<Export>& part) {
    if (!part) return;
    hide(*part);
    files_.replace(part->sources);
    for (row_note& note : part->report.notes) {
      note.source = files_(note.source);
      // What a note quotes is the file's own text, such as the titles of columns.
      note.reason.resize((std::min)(note.reason.find(": \""), note.reason.size()));
    }
  }

  void hide(site& place) {
    place.name = {};
    pseudonyms programmes("programme");
    for (programme& each : place.measures.programmes) {
      each.name = programmes(each.name);
      accounts_.replace(each.accounts);
    }
    pseudonyms classes("class");
    for (class_rule& rule : place.measures.classes) {
      rule.name = classes(rule.name);
      accounts_.replace(rule.accounts);
      users_.replace(rule.users);
      partitions_.replace(rule.partitions);
      tiers_.replace(rule.tiers);
      for (std::string& part : rule.name_parts) part = tag_of(part);
    }
    const auto hide_work = [this](auto& held) { held.name = planned_(held.name); };
    for (any_workload& work : place.planned) std::visit(hide_work, work);
    for (pipeline_project& project : place.pipeline) {
      std::visit(hide_work, project.work);
      if (project.follows) project.follows = label(planned_(*project.follows));
    }
    pseudonyms futures("scenario");
    for (scenario& future : place.scenarios) {
      future.name = futures(future.name);
      for (demand_jump& jump : future.jumps) {
        // The classes that the library finds in a log are named for their size, and stay.
        for (std::string& name : jump.classes)
          name = planned_.has(name) ? planned_(name) : (classes.has(name) ? classes(name) : name);
      }
    }
    pseudonyms holdings("holding");
    for (capacity_holding& each : place.decision.holdings) each.name = holdings(each.name);
  }

 private:
  /// Slurm's ids are numbers; a pod's holds its namespace and name.
  std::string job_id(std::string_view id) {
    return std::ranges::any_of(id, is_letter) ? jobs_(id) : std::string(id);
  }

  /// A model that a planned service stands for takes that one's pseudonym, so they still match.
  std::string model_name(std::string_view model) {
    for (const auto& [name, alias] : served_) {
      if (equal_ignoring_case(name, model)) return alias;
    }
    return models_(model);
  }

  std::string tag_of(const std::string& part) {
    return part.empty() ? "" : '[' + tags_(part) + ']';
  }

  /// All that is left of a job's name is which rules' parts it held.
  std::string matched_parts(std::string_view name) {
    std::string tags;
    for (const std::string& part : parts_) {
      if (name.find(part) != std::string_view::npos) tags += tag_of(part);
    }
    return tags;
  }

  std::set<std::string> parts_;
  std::vector<std::pair<std::string, std::string>> served_;
  host_pseudonyms hosts_;
  pseudonyms models_{"model"};
  pseudonyms planned_{"planned"};
  pseudonyms users_{"user"};
  pseudonyms accounts_{"account"};
  pseudonyms partitions_{"partition"};
  pseudonyms tiers_{"tier"};
  pseudonyms jobs_{"job"};
  pseudonyms files_{"file"};
  pseudonyms tags_{"part"};
};

}  // namespace plenum::detail
