"""Slips that a person could make in a formula, each with the test file that must notice."""

from typing import NamedTuple


class Fault(NamedTuple):
    slip: str
    test: str  # In tests/. The formula is in the library's folder of the same name.
    right: str
    wrong: str


FAULTS = [
    Fault("a gigabit is a tenth of a gigabyte", "units/quantity_test.cpp",
          "(Gbps, bandwidth, 0.125e9L)", "(Gbps, bandwidth, 0.1e9L)"),
    Fault("a quantile's rank is off by one", "math/math_test.cpp",
          "(values.size() - 1) * share", "(values.size() - 2) * share"),
    Fault("Young's interval lacks its 2", "capacity/goodput_test.cpp",
          "sqrt(2 * plan.stall / mtbf)", "sqrt(plan.stall / mtbf)"),
    Fault("Erlang C has a wrong sign", "capacity/queueing_test.cpp",
          "(all - load + load * blocked)", "(all + load - load * blocked)"),
    Fault("a ring sends to its own rank too", "hardware/fabric_test.cpp",
          "passes * size * (local - 1)", "passes * size * local"),
    Fault("oversubscription adds bandwidth", "hardware/fabric_test.cpp",
          "gpus / machine.oversubscription", "gpus * machine.oversubscription"),
    Fault("air thins too slowly with altitude", "facility/cooling_test.cpp",
          "5.25588", "4.25588"),
    Fault("a stage's loss is taken on its output", "facility/power_test.cpp",
          "output / stage.efficiency - output", "output - output * stage.efficiency"),
    Fault("activations are not split over tensor ranks", "workloads/training_estimate_test.cpp",
          "(attention + mlp) / gpu.tensor", "(attention + mlp)"),
    Fault("output is kept for one burst a run", "workloads/simulation_test.cpp",
          "bursts() * each.output.size * each.output.kept",
          "volume * each.output.size * each.output.kept"),
    Fault("a balloon payment is added", "cost/finance_test.cpp",
          "growth(periods) - balloon", "growth(periods) + balloon"),
    Fault("the yearly rate is taken as continuous", "cost/finance_test.cpp",
          "force = detail::log(1 + yearly_rate)", "force = yearly_rate"),
    Fault("past usage never decays", "simulate/schedule_test.cpp",
          " - user.usage * faded", ""),
    Fault("a held job gains age", "simulate/schedule_test.cpp",
          "(now - job.submit - job.hold) / weights_", "(now - job.submit) / weights_"),
    Fault("the pinball loss is mirrored", "forecast/recalibration_test.cpp",
          "levels[k] * error, (levels[k] - 1) * error",
          "-levels[k] * error, (1 - levels[k]) * error"),
    Fault("a step counts for the wrong part of its interval", "telemetry/measures_test.cpp",
          "(static_cast<double>(index + 1) - place)", "(place - static_cast<double>(index))"),
    Fault("use is requested over used", "telemetry/measures_test.cpp",
          "fraction{used / requested}", "fraction{requested / used}"),
    Fault("Herfindahl's shares are not squared", "planning/sourcing_test.cpp",
          "sum += each.share * each.share", "sum += each.share"),
    Fault("only the used part of a commitment is paid", "planning/sourcing_test.cpp",
          "level + premium * overflow", "served + premium * overflow"),
    Fault("an axis ignores where it starts", "report/svg_test.cpp",
          "(value - range.low) / (range.high - range.low)", "value / (range.high - range.low)"),
]
