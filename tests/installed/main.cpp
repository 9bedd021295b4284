#include "core/analysis/solver/satisfier.h"

int main() {
    using namespace pathfront;
    Terms terms;
    const Term x = terms.unknown(Terms::Sort::Int, {0, 100}, 0);
    const Term equation =
        terms.compare(Operator::Equal, terms.calculate(Operator::Add, x, x), terms.constant(Terms::Sort::Int, 42));
    Satisfier satisfier(terms, equation, Encoding::Idealised, 100'000, {});
    return satisfier.check() == Satisfier::Outcome::Satisfied && *satisfier.valueOf(x) == Value{std::int64_t{21}} ? 0
                                                                                                                  : 1;
}
