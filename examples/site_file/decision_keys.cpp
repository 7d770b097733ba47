// The [decision] table: how the site buys, what it already has coming, and what else is on offer.

#include "plenum/planning/detail/expansion_checks.hpp"
#include "site_file/tables.hpp"

namespace site_file {

void read(const entry& from, plan_criterion& to) {
  read_word(from, to,
            {{"expected cost", plan_criterion::expected_cost},
             {"tail cost", plan_criterion::tail_cost},
             {"least regret", plan_criterion::least_regret},
             {"service level", plan_criterion::service_level}});
}

void read(const entry& from, holding_kind& to) {
  read_word(from, to,
            {{"owned", holding_kind::owned},
             {"on order", holding_kind::on_order},
             {"committed", holding_kind::committed}});
}

void read(const entry& from, order_kind& to) {
  read_word(from, to,
            {{"purchase", order_kind::purchase},
             {"commitment", order_kind::commitment},
             {"reclaim", order_kind::reclaim},
             {"policy", order_kind::policy}});
}

void read(const entry& from, capacity_holding& to) {
  from.read_keys({{"name", to.name, required},
                  {"kind", to.kind, required},
                  {"units", to.units, required},
                  moment_key("ready", to.ready),
                  moment_key("until", to.until),
                  {"running_cost", to.running_cost}});
  from.check([&] { detail::expansion::check_holding(to); });
}

void read(const entry& from, capacity_increment& to) {
  from.read_keys({{"name", to.name, required},
                  {"kind", to.kind},
                  {"units", to.units, required},
                  {"price", to.price, required},
                  {"running_cost", to.running_cost},
                  {"lead_time", to.lead_time},
                  {"validation", to.validation},
                  moment_key("available_from", to.available_from),
                  moment_key("until", to.until),
                  {"life", to.life},
                  {"most", to.most}});
  to.flags.new_node_type = to.kind == order_kind::purchase;
  from.check([&] { detail::expansion::check_increment(to); });
}

void read(const entry& from, decision_terms& to) {
  from.read_keys({{"horizon", to.horizon},
                  {"criterion", to.criterion},
                  {"service_level", to.service_level},
                  {"budget", to.budget},
                  {"yearly_budget", to.yearly_budget},
                  {"discount_rate", to.discount_rate},
                  {"lead_time", to.lead_time},
                  {"validation", to.validation},
                  moment_key("support_ends", to.support_ends),
                  {"shortfall_price", to.shortfall_price},
                  {"rental_price", to.rental_price},
                  {"rental_quota", to.rental_quota},
                  {"holdings", to.holdings},
                  {"offers", to.offers}});
  from.check([&] { detail::check(to); });
}

}  // namespace site_file
