#pragma once

// GLPK, as a solver that shares no code with the library's.

#include <memory>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <glpk.h>

namespace plenum::test {

/// A minimisation over variables that are zero or more.
class glpk_program {
 public:
  using terms = std::vector<std::pair<int, double>>;
  static constexpr double no_limit = 1e30;

  int variable(double most = no_limit, bool whole = false) {
    const int column = glp_add_cols(problem_.get(), 1);
    const int bounded = most > 0 ? GLP_DB : GLP_FX;
    glp_set_col_bnds(problem_.get(), column, most < no_limit ? bounded : GLP_LO, 0, most);
    if (whole) glp_set_col_kind(problem_.get(), column, GLP_IV);
    return column;
  }

  void at_most(const terms& sum, double most) { add_row(sum, GLP_UP, most); }
  void equal(const terms& sum, double value) { add_row(sum, GLP_FX, value); }

  double least(const terms& sum) {
    glp_prob* const problem = problem_.get();
    for (int c = 1; c <= glp_get_num_cols(problem); ++c) glp_set_obj_coef(problem, c, 0);
    for (const auto& [column, weight] : sum) glp_set_obj_coef(problem, column, weight);
    glp_smcp simplex;
    glp_init_smcp(&simplex);
    simplex.msg_lev = GLP_MSG_OFF;
    glp_iocp search;
    glp_init_iocp(&search);
    search.msg_lev = GLP_MSG_OFF;
    search.tol_int = 1e-8;
    REQUIRE(glp_simplex(problem, &simplex) == 0);
    REQUIRE(glp_intopt(problem, &search) == 0);
    REQUIRE(glp_mip_status(problem) == GLP_OPT);
    return glp_mip_obj_val(problem);
  }

 private:
  void add_row(const terms& sum, int kind, double bound) {
    std::vector<int> columns{0};  // GLPK counts from 1
    std::vector<double> weights{0};
    for (const auto& [column, weight] : sum) {
      columns.push_back(column);
      weights.push_back(weight);
    }
    const int row = glp_add_rows(problem_.get(), 1);
    glp_set_row_bnds(problem_.get(), row, kind, bound, bound);
    glp_set_mat_row(problem_.get(), row, static_cast<int>(sum.size()), columns.data(),
                    weights.data());
  }

  std::unique_ptr<glp_prob, void (*)(glp_prob*)> problem_{glp_create_prob(), glp_delete_prob};
};

}  // namespace plenum::test
