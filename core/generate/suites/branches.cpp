#include "core/generate/suites/criteria.h"

#include <QtGlobal>

namespace pathfront::inline generate {

template <>
CriterionDescription describeCriterion<Criterion::Branches>() {
    return {"branches", "Branches", "", [](const Machine& machine) { return InstrumentedModel{machine.model()}; }};
}

template <>
CriterionDescription describeCriterion<Criterion::Values>() {
    return {"values", "Values", "", [](const Machine& machine) { return InstrumentedModel{machine.model()}; }};
}

} // namespace pathfront::inline generate
