#include "core/analysis/clock_comparisons.h"

#include "core/engine/encoding.h"
#include "core/model/building.h"
#include "core/model/domain.h"
#include "core/model/limits.h"
#include "core/model/margin.h"
#include "core/model/traversal.h"

#include <cmath>
#include <set>
#include <utility>

namespace pathfront::inline analysis {
namespace {

/// A moment beyond this stands for "never".
constexpr double kFarthestMoment = 1000.0 * limits::kLongestTime;
constexpr Cell kWidestShift = 40;

std::vector<std::int64_t> sampleOf(const Field& parameter) {
    constexpr std::size_t kMostValues = 4;
    const Domain domain = effectiveDomain(*parameter.type, parameter.domain);
    std::vector<std::int64_t> values;
    values.reserve(domain.choices.size());
    for (const Value& value : domain.choices) {
        values.push_back(*value.as<std::int64_t>());
    }
    if (domain.low && domain.high) {
        const std::int64_t low = *domain.low->as<std::int64_t>();
        const std::int64_t high = *domain.high->as<std::int64_t>();
        values = {low, high, std::clamp<std::int64_t>(1, low, high), std::clamp<std::int64_t>(2, low, high)};
    }
    values.resize(std::min(values.size(), kMostValues));
    return values;
}

void replaceParameter(Expr& rest, int parameter, std::int64_t value) {
    if (rest.kind == Expr::Kind::Parameter && rest.index == parameter) {
        rest = formulas::intLiteral(value);
    }
    for (Expr& operand : rest.operands) {
        replaceParameter(operand, parameter, value);
    }
}

} // namespace

ClockComparisons::ClockComparisons(const Model& model)
    : model_(model), margin_(marginOf(model)), forms_(clockFormsOf(model.written())),
      deadlines_(withoutParameters(forms_.compared)) {
    if (model.now) {
        findUsualTimes();
    }
}

std::vector<ClockComparisons::Deadline> ClockComparisons::withoutParameters(std::span<const ComparedForm> forms) const {
    constexpr std::size_t kMostOfOneForm = 16;
    std::vector<Deadline> all;
    for (const ComparedForm& form : forms) {
        std::map<int, int> parameters; // with their inputs
        forEachNode(form.rest, [&](const Expr& node) {
            if (node.kind == Expr::Kind::Parameter) {
                parameters[node.index] = node.condition;
            }
        });
        std::vector<Deadline> own{{form, cellsOf(form.rest)}};
        for (const auto& [parameter, input] : parameters) {
            for (const Deadline& open : std::exchange(own, {})) {
                for (const std::int64_t value : sampleOf(model_.inputs[input].parameters[parameter])) {
                    replaceParameter(own.emplace_back(open).rest, parameter, value);
                }
            }
            own.resize(std::min(own.size(), kMostOfOneForm));
        }
        std::ranges::move(own, std::back_inserter(all));
    }
    return all;
}

std::size_t ClockComparisons::cellsOf(const Expr& rest) const {
    std::size_t cells = 1;
    forEachNode(rest, [&](const Expr& node) {
        cells = std::max(cells, node.kind == Expr::Kind::Variable ? forms_.slots[node.index].cells.size() : 1);
    });
    return cells;
}

// A double holds every moment that matters exactly, and does not overflow.
double ClockComparisons::valueOf(const Expr& rest, const Cell* variables, std::size_t index, bool readsMoments) const {
    if (rest.kind == Expr::Kind::Literal) {
        return static_cast<double>(*rest.value.as<std::int64_t>());
    }
    if (rest.kind == Expr::Kind::Variable) {
        const ClockSlot& slot = forms_.slots[rest.index];
        return slot.holdsMoments && !readsMoments
                   ? 0
                   : static_cast<double>(variables[slot.cells[index % slot.cells.size()]]);
    }
    const double left = valueOf(rest.operands[0], variables, index, readsMoments);
    const double right = valueOf(rest.operands[1], variables, index, readsMoments);
    if (rest.kind != Expr::Kind::Binary) {
        return rest.kind == Expr::Kind::Min ? std::min(left, right) : std::max(left, right);
    }
    switch (rest.op) {
    case Operator::Add: return left + right;
    case Operator::Subtract: return left - right;
    case Operator::Multiply: return left * right;
    case Operator::Divide: return std::trunc(left / right);
    case Operator::Remainder: return std::fmod(left, right);
    default: return std::ldexp(left, static_cast<int>(std::clamp<double>(right, 0, kWidestShift)));
    }
}

void ClockComparisons::findUsualTimes() {
    constexpr Cell kSecond = 1000;
    std::vector<Cell> initial;
    for (const Variable& variable : model_.written().variables) {
        encode(variable.initial, *variable.type, [](const std::string& /*text*/) { return Cell{0}; }, initial);
    }
    std::set<Cell> times(forms_.periods.begin(), forms_.periods.end());
    const auto note = [&](double ms) {
        if (ms >= 1 && ms <= static_cast<double>(limits::kLongestTime)) {
            times.insert(std::llround(ms));
        }
    };
    for (const Deadline& form : deadlines_) {
        note(-valueOf(form.rest, initial.data(), 0, false) / static_cast<double>(form.slope));
    }
    for (const Deadline& form : withoutParameters(forms_.stored)) {
        note(valueOf(form.rest, initial.data(), 0, false));
    }
    usualTimes_.assign(times.begin(), times.end());
    if (usualTimes_.empty()) {
        usualTimes_.push_back(kSecond);
    }
    for (const Cell period : forms_.periods) {
        blindWaits_.insert(blindWaits_.end(), {period + margin_, period - std::max<Cell>(margin_, 1)});
    }
    if (blindWaits_.empty() && (!forms_.isExact || deadlines_.empty())) {
        blindWaits_.push_back(usualTimes_.back());
    }
}

void ClockComparisons::addPending(const Cells& variables, std::vector<DeadlineSides>& into) const {
    if (deadlines_.empty()) {
        return;
    }
    const Cell now = variables.cells[model_.variables[model_.now.value()].offset];
    for (const Deadline& form : deadlines_) {
        const auto add = [&](double before, double after) {
            const DeadlineSides sides{static_cast<Cell>(before) - now - margin_,
                                      static_cast<Cell>(after) - now + margin_, form.span};
            if (sides.after > 0 && sides.after <= limits::kLongestTime) {
                into.push_back(sides);
            }
        };
        const bool changesOnIt = form.op != Operator::Greater && form.op != Operator::LessEqual;
        const bool changesAfterIt = form.op != Operator::GreaterEqual && form.op != Operator::Less;
        for (std::size_t i = 0; i < form.cells; ++i) {
            const double moment = -valueOf(form.rest, variables.cells.data(), i) / static_cast<double>(form.slope);
            if (!(moment >= 0 && moment < kFarthestMoment) || (margin_ > 0 && moment == 0)) {
                continue;
            }
            if (margin_ > 0) {
                add(std::floor(moment), std::ceil(moment));
                continue;
            }
            if (changesOnIt) {
                add(std::ceil(moment) - 1, std::ceil(moment));
            }
            if (changesAfterIt) {
                add(std::floor(moment), std::floor(moment) + 1);
            }
        }
    }
}

// A moment of 0 or less has never been set, or says that there is none, so it stays. So does a deadline that is counted
// from there, and nothing moves until that has passed.
void ClockComparisons::shift(Cells& variables) const {
    if (!model_.now || !forms_.isExact) {
        return;
    }
    Cell& now = variables.cells[model_.variables[*model_.now].offset];
    double reach = 0; // how long after a stored moment a deadline may come
    for (const Deadline& form : deadlines_) {
        for (std::size_t i = 0; i < form.cells; ++i) {
            const double rest = valueOf(form.rest, variables.cells.data(), i, false);
            const double moment = -rest / static_cast<double>(form.slope);
            if (!(moment > 0 && moment < kFarthestMoment)) {
                continue;
            }
            if (moment >= static_cast<double>(now - margin_) && rest == valueOf(form.rest, variables.cells.data(), i)) {
                return;
            }
            reach = std::max(reach, moment);
        }
    }
    if (now == 0) {
        return;
    }
    const Cell standard = static_cast<Cell>(reach) + margin_ + 3;
    for (const ClockSlot& slot : forms_.slots) {
        for (const int cell : slot.holdsMoments ? std::span(slot.cells) : std::span<const int>()) {
            if (Cell& moment = variables.cells[cell]; moment > 0 && moment < limits::kLongestTime) {
                moment = std::max<Cell>(moment - now + standard, 1);
            }
        }
    }
    now = standard;
}

Expr ClockComparisons::expressionOf(const Expr& rest, std::size_t index) const {
    if (rest.kind == Expr::Kind::Variable) {
        const std::vector<Expr>& places = forms_.slots[rest.index].places;
        return places[index % places.size()];
    }
    Expr copy{.kind = rest.kind, .type = rest.type, .op = rest.op, .index = rest.index, .value = rest.value};
    for (const Expr& operand : rest.operands) {
        copy.operands.push_back(expressionOf(operand, index));
    }
    if (copy.is(Operator::ShiftLeft)) {
        Expr& bits = copy.operands[1];
        bits = formulas::compound(Expr::Kind::Max, rest.type, {bits, formulas::intLiteral(0)});
        bits = formulas::compound(Expr::Kind::Min, rest.type, {bits, formulas::intLiteral(kWidestShift)});
    }
    return copy;
}

Expr ClockComparisons::areFar(int input) const {
    using formulas::binary, formulas::intLiteral;
    std::vector<Expr> conditions;
    for (const ComparedForm& form : forms_.compared) {
        for (std::size_t i = 0; form.input == input && i < cellsOf(form.rest); ++i) {
            const Expr rest = expressionOf(form.rest, i);
            const auto isBeyond = [&](Operator op, Cell ms) {
                const Expr moved = binary(Operator::Subtract, intLiteral(ms), formulas::variable(model_, *model_.now));
                return binary(op, rest,
                              form.slope == 1 ? moved : binary(Operator::Multiply, moved, intLiteral(form.slope)));
            };
            conditions.push_back(formulas::anyOf(std::array{binary(Operator::GreaterEqual, rest, intLiteral(0)),
                                                            isBeyond(Operator::GreaterEqual, margin_),
                                                            isBeyond(Operator::LessEqual, -margin_)}));
        }
    }
    return formulas::allOf(conditions);
}

} // namespace pathfront::inline analysis
