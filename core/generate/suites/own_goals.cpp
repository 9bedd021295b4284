#include "core/generate/suites/criteria.h"

#include <QtGlobal>

namespace pathfront::inline generate {

template <>
CriterionDescription describeCriterion<Criterion::Goals>() {
    return {"goals", QT_TRANSLATE_NOOP("Criterion", "Own goals"),
            QT_TRANSLATE_NOOP("Criterion", "Every goal that the model declares is met"),
            [](const Machine& machine) { return InstrumentedModel{machine.model()}; }};
}

} // namespace pathfront::inline generate
