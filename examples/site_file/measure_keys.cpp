// The [measures] table: GPU weights, programmes and classes of jobs.

#include "plenum/telemetry/detail/attempt_groups.hpp"
#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, gpu_weight& to) {
  from.read_keys({{"type", to.type, required}, {"weight", to.weight, required}});
  from.check([&] { detail::require_positive("weight", to.weight); });
}

void read(const entry& from, gpu_weights& to) {
  from.read_keys({{"reference", to.reference, required}, {"weights", to.weights}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, programme& to) {
  from.read_keys({{"name", to.name, required}, {"accounts", to.accounts, required}});
}

void read(const entry& from, class_rule& to) {
  from.read_keys({{"name", to.name, required},
                  {"accounts", to.accounts},
                  {"users", to.users},
                  {"partitions", to.partitions},
                  {"tiers", to.tiers},
                  {"name_parts", to.name_parts},
                  {"smallest", to.smallest},
                  {"largest", to.largest},
                  {"shortest", to.shortest},
                  {"longest", to.longest}});
  from.check([&] { detail::check(to); });
}

void read(const entry& from, measure_options& to) {
  from.read_keys({{"gpus", to.gpus}, {"programmes", to.programmes}, {"classes", to.classes}});
  from.check([&] { return detail::programmes_by_account(to.programmes); });
}

}  // namespace site_file
