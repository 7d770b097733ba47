// [footprint], and the classes of [[planned]] work that need no language model.

#include <variant>

#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, gpu_footprint& to) {
  from.read_keys({{"cores", to.cores},
                  {"host_memory", to.host_memory},
                  {"gpu_memory", to.gpu_memory},
                  {"east_west", to.east_west},
                  {"north_south", to.north_south},
                  {"storage_read", to.storage_read},
                  {"storage_write", to.storage_write},
                  {"storage_iops", to.storage_iops},
                  {"metadata_rate", to.metadata_rate}});
}

void read(const entry& from, batch& to) {
  from.read_keys(
      {key{"class"},
       {"name", to.name, required},
       {"volume", to.volume, required},
       {"intensity", to.intensity, from.find("core_intensity") ? not_required : required},
       {"core_intensity", to.core_intensity},
       {"ceiling", to.ceiling},
       {"largest_job", to.largest_job},
       {"footprint", to.footprint},
       {"stored", to.stored}});
}

void read(const entry& from, speedup_law& to) {
  read_word(from, to,
            {{"amdahl", speedup_law::amdahl},
             {"gustafson", speedup_law::gustafson},
             {"universal", speedup_law::universal}});
}

void read(const entry& from, run_timing& to) {
  from.read_keys({{"nodes", to.nodes, required}, {"time", to.time, required}});
}

/// The curve's own terms, or the timings to fit them to.
void read(const entry& from, speedup_curve& to) {
  std::vector<run_timing> timings;
  if (const auto timed = from.find("timings")) {
    from.read_keys({{"timings", timings}, {"law", to.law}});
    timed->check([&] { to = speedup_fit_of(timings, to.law).curve; });
  } else {
    from.read_keys({{"one_node", to.one_node, required},
                    {"serial", to.serial},
                    {"coherency", to.coherency},
                    {"law", to.law},
                    key{"timings"}});
  }
}

void read(const entry& from, solver_coupling& to) {
  from.read_keys({{"steps", to.steps},
                  {"halo", to.halo},
                  {"reductions", to.reductions},
                  {"reduction_size", to.reduction_size},
                  {"transposes", to.transposes},
                  {"transpose_size", to.transpose_size}});
}

void read(const entry& from, output_bursts& to) {
  from.read_keys({{"count", to.count},
                  {"size", to.size},
                  {"within", to.within},
                  {"blocking", to.blocking},
                  {"kept", to.kept}});
}

void read(const entry& from, simulation_case& to) {
  from.read_keys({{"scaling", to.scaling, required},
                  {"memory", to.memory},
                  {"turnaround", to.turnaround},
                  {"nodes", to.nodes},
                  {"coupling", to.coupling},
                  {"output", to.output},
                  {"on_gpus", to.on_gpus},
                  {"usable_memory", to.usable_memory},
                  {"node_speed", to.node_speed}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, simulation& to) {
  from.read_keys({key{"class"},
                  {"name", to.name, required},
                  {"volume", to.volume, required},
                  {"each", to.each, required},
                  {"ceiling", to.ceiling},
                  {"bursts_in_time", to.bursts_in_time},
                  {"stored", to.stored}});
}

void read(const entry& from, wait_promise& to) {
  from.read_keys({{"within", to.within}, {"share", to.share}});
  from.check([&] {
    detail::require(to.share > 0 && to.share < 1, "share", to.share, "above 0 and below 100 %");
  });
}

void read(const entry& from, seat_size& to) {
  from.read_keys({{"gpus", to.gpus},
                  {"sharing", to.sharing},
                  {"cores", to.cores},
                  {"host_memory", to.host_memory},
                  {"gpu_memory", to.gpu_memory}});
}

void read(const entry& from, interactive& to) {
  from.read_keys({key{"class"},
                  {"name", to.name, required},
                  {"user_hours", to.user_hours, required},
                  {"period", to.period},
                  {"promise", to.promise},
                  {"peak_to_mean", to.peak_to_mean},
                  {"session", to.session},
                  {"session_variation", to.session_variation},
                  {"idle", to.idle},
                  {"reclaim_after", to.reclaim_after},
                  {"seat", to.seat},
                  {"users", to.users}});
}

void read(const entry& from, load_point& to) {
  from.read_keys({{"rate", to.rate, required}, {"latency", to.latency, required}});
  from.check([&] {
    detail::require_positive("rate", to.rate);
    detail::require_positive("latency", to.latency);
  });
}

void read(const entry& from, load_curve& to) {
  std::vector<load_point> points;
  read(from, points);
  from.check([&] { to = load_curve{points}; });
}

void read(const entry& from, replica_size& to) {
  from.read_keys({{"gpus", to.gpus},
                  {"cores", to.cores},
                  {"host_memory", to.host_memory},
                  {"gpu_memory", to.gpu_memory}});
}

void read(const entry& from, reserve_policy& to) {
  from.read_keys({{"spike", to.spike},
                  {"rollout", to.rollout},
                  {"lost_nodes", to.lost_nodes},
                  {"zones", to.zones},
                  {"lost_zones", to.lost_zones}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, service& to) {
  from.read_keys({key{"class"},
                  {"name", to.name, required},
                  {"volume", to.volume, required},
                  {"latency", to.latency, required},
                  {"load_test", to.load_test, required},
                  {"replica", to.replica},
                  {"reserve", to.reserve},
                  {"transferred", to.transferred}});
}

void read(const entry& from, any_workload& to) {
  const std::optional<entry> chosen = from.find("class");
  if (!chosen)
    from.missing("class", "give batch, simulation, interactive, service, training or inference");
  read_word(*chosen, to,
            {{"batch", batch{}},
             {"simulation", simulation{}},
             {"interactive", interactive{}},
             {"service", service{}},
             {"training", training{}},
             {"inference", inference{}}});
  std::visit([&from](auto& work) { read(from, work); }, to);
}

}  // namespace site_file
