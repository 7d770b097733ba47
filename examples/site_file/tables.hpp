#pragma once

// The tables that one topic's file reads for another's.

#include "plenum/planning/site.hpp"
#include "site_file/values.hpp"

namespace site_file {

// hardware_keys.cpp
void read(const entry& from, precision& to);
void read(const entry& from, node& to);
void read(const entry& from, cabinet& to);
void read(const entry& from, storage_system& to);
fabric read_fabric(const entry& from, const node& machine);

// facility_keys.cpp
void read(const entry& from, data_hall& to);
std::vector<upgrade> read_upgrades(const entry& from);

// workload_keys.cpp
void read(const entry& from, gpu_footprint& to);
void read(const entry& from, reserve_policy& to);
void read(const entry& from, any_workload& to);

// outlook_keys.cpp
/// The file's `times_from`, as a Unix time.
std::optional<duration> read_times_from(const entry& root);
/// A key whose value is a time from `times_from`, or a date.
key moment_key(std::string_view name, duration& to, presence given = not_required);
key moment_key(std::string_view name, std::optional<duration>& to);
void read(const entry& from, demand_drivers& to);
void read(const entry& from, pipeline_project& to);
void read(const entry& from, scenario& to);
/// The checks that span the items of a list.
void check_outlook_keys(const entry& root, const site& place);

// decision_keys.cpp
void read(const entry& from, decision_terms& to);

// measure_keys.cpp
void read(const entry& from, measure_options& to);

// model_keys.cpp, training_keys.cpp and inference_keys.cpp
void read(const entry& from, transformer& to);
void read(const entry& from, training& to);
void read(const entry& from, inference& to);

}  // namespace site_file
