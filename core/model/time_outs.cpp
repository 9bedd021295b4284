#include "core/model/time_outs.h"

#include "core/model/duration.h"
#include "core/model/print/expression_printer.h"
#include "core/model/traversal.h"

namespace pathfront::inline model {

bool hasTimeOuts(const Model& model) {
    return std::ranges::any_of(model.transitions, [](const Transition& transition) { return transition.after > 0; });
}

std::string printTime(const Model& model, const Transition& timeOut) {
    if (!timeOut.delay) {
        return printDuration(timeOut.after);
    }
    if (const auto* ms = timeOut.delay->value.as<std::int64_t>();
        ms != nullptr && timeOut.delay->kind == Expr::Kind::Literal) {
        return printDuration(*ms);
    }
    const std::string text = printExpression(model, *timeOut.delay, {});
    return text.find_first_of("[/?&|^<>") == std::string::npos && !text.starts_with('-') ? text : "(" + text + ")";
}

std::string printTimeOut(const Model& model, const Transition& timeOut) {
    return (timeOut.isWithin ? "within " : "after ") + printTime(model, timeOut);
}

bool readsNow(const Model& model, const Expr& expr) {
    bool reads = false;
    if (model.now) {
        forEachVariable(model, expr, [&](int variable) { reads = reads || variable == model.now; });
    }
    return reads;
}

} // namespace pathfront::inline model
