#include "core/model/margin.h"

#include "core/model/building.h"
#include "core/model/chart/places.h"
#include "core/model/time_outs.h"

namespace pathfront::inline model {
namespace {

constexpr std::string_view kMarginName = "the margin";
constexpr std::string_view kMarginTestName = "no time-out is near";

} // namespace

std::int64_t marginOf(const Model& model) {
    const bool hasOne = !model.constants.empty() && model.constants.back().name == kMarginName;
    return hasOne ? *model.constants.back().value.as<std::int64_t>() : 0;
}

Expr addMargin(Model& written, std::int64_t margin) {
    written.constants.push_back(
        {{.name = std::string(kMarginName), .hidden = true}, basicType(Type::Kind::Int), {margin}});
    if (!hasTimeOuts(written)) {
        return formulas::truth(true);
    }
    if (!written.isChart()) {
        addPlaces(written);
    }
    written.functions.push_back({{.name = std::string(kMarginTestName), .hidden = true}, {}, formulas::truth(true)});
    return {.kind = Expr::Kind::Call,
            .type = basicType(Type::Kind::Bool),
            .index = static_cast<int>(written.functions.size()) - 1};
}

void lowerMargin(Model& model) {
    using formulas::binary, formulas::intLiteral;
    const std::optional<int> test = indexOf(model.functions, kMarginTestName);
    if (!test) {
        return;
    }
    const Expr stillNear = formulas::addHidden(model, "the rest of the margin");
    std::vector areFar{binary(Operator::Equal, stillNear, intLiteral(0))};
    for (const Timer& timer : model.timers) {
        const Expr counter = formulas::variable(model, timer.variable);
        areFar.push_back(binary(Operator::Or, binary(Operator::Equal, counter, intLiteral(0)),
                                binary(Operator::Greater, counter, intLiteral(marginOf(model)))));
    }
    model.functions[*test].body = formulas::allOf(areFar);
}

std::optional<int> marginLeftIn(const Model& lowered) {
    return marginOf(lowered) > 0 && !lowered.timers.empty() ? std::optional(lowered.waitLeft.value() + 1)
                                                            : std::nullopt;
}

} // namespace pathfront::inline model
