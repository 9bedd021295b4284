#include "core/analysis/ranges/range_codes.h"

#include "core/analysis/solver/cell_types.h"
#include "core/engine/encoding.h"
#include "core/model/domain.h"

#include <algorithm>

namespace pathfront::inline analysis {

RangeCodes::RangeCodes(const Machine& machine) : texts_(machine.program().literals.texts()), arguments_(1) {
    if (machine.program().literals.find("") < 0) {
        texts_.emplace_back();
    }
    std::ranges::sort(texts_);
    for (const std::string& text : machine.program().literals.texts()) {
        literals_.push_back(codeOf(text));
    }
    for (const Constant& constant : machine.model().constants) {
        constants_.push_back(rangesOf(constant.value, *constant.type));
    }
    for (const Variable& variable : machine.model().variables) {
        std::ranges::copy(rangesOf(variable.initial, *variable.type), std::back_inserter(initial_));
    }
    for (const Signal& input : machine.model().inputs) {
        Ranges& domains = arguments_.emplace_back();
        for (const Leaf& leaf : leavesOf(input.parameters)) {
            domains.push_back(domainOf(leaf));
        }
    }
    for (int t = 0; t < std::ssize(machine.model().transitions); ++t) {
        bounds_.push_back(boundsIn(machine, t));
    }
}

RangeCodes::Bounds RangeCodes::boundsIn(const Machine& machine, int transition) const {
    const Model& model = machine.model();
    Bounds result{.exact = machine.boundsOf(transition).exact};
    for (const auto& [cell, low, high] : machine.boundsOf(transition).bounds) {
        const bool isString =
            cell < model.variableCells
                ? std::ranges::binary_search(machine.stringVariables(), cell)
                : std::ranges::binary_search(machine.stringArguments(model.transitions[transition].input),
                                             cell - model.variableCells);
        result.ranges.emplace_back(cell, isString && low == high ? Range::of(literals_[low]) : Range(low, high));
    }
    return result;
}

Range RangeCodes::domainOf(const Leaf& leaf) const {
    const Domain domain = effectiveDomain(*leaf.type, *leaf.domain);
    const auto only = [&](const Value& value) { return rangesOf(value, *leaf.type).front(); };
    if (domain.low) {
        return {only(*domain.low).low(), only(*domain.high).low()};
    }
    Range all;
    for (const Value& choice : leaf.domain->choices) {
        all = all.joined(only(choice));
    }
    return all.empty() ? anyOf(*leaf.type) : all;
}

Ranges RangeCodes::rangesOf(const Value& value, const Type& type) const {
    if (const auto* whole = value.as<std::int64_t>()) {
        return {Range::of(*whole)};
    }
    std::vector<Cell> cells;
    encode(value, type, [&](const std::string& text) { return codeOf(text); }, cells);
    Ranges ranges;
    for (const Leaf& leaf : leavesOf(type, {})) {
        const Cell cell = cells[ranges.size()];
        ranges.push_back(Range::of(leaf.type->kind == Type::Kind::Real ? ordinalOf(realOf(cell)) : cell));
    }
    return ranges;
}

Range RangeCodes::anyOf(const Type& scalar) const {
    switch (scalar.kind) {
    case Type::Kind::Int: return Range::allInts();
    case Type::Kind::Real: return Range::allReals();
    case Type::Kind::String: return {0, 2 * std::ssize(texts_) - 1};
    case Type::Kind::Enum: return {0, std::ssize(scalar.members) - 1};
    default: return {0, 1};
    }
}

Cell RangeCodes::codeOf(const std::string& text) const {
    const auto next = std::ranges::lower_bound(texts_, text);
    return 2 * (next - texts_.begin()) - (next != texts_.end() && *next == text ? 0 : 1);
}

Cell RangeCodes::codeOf(const Cells& cells, int cell, const Type& scalar) const {
    const Cell value = cells.cells[cell];
    if (scalar.kind == Type::Kind::String) {
        return value >= 0 ? literals_[value] : codeOf(cells.strings[~value]);
    }
    return scalar.kind == Type::Kind::Real ? ordinalOf(realOf(value)) : value;
}

std::vector<Value> RangeCodes::valuesOf(const Range& range, const Type& scalar, std::size_t limit) const {
    std::vector<Value> values;
    for (const Cell code : range.values(limit)) {
        if (scalar.kind == Type::Kind::String && code % 2 != 0) {
            return {};
        }
        const Cell cell = scalar.kind == Type::Kind::Real ? cellOf(realAt(code)) : code;
        values.push_back(decode(&cell, scalar, [&](Cell even) { return texts_[even / 2]; }));
    }
    return values;
}

Range RangeCodes::where(const Range& range, Operator comparison, const Range& other, const Type& scalar) {
    if (scalar.kind == Type::Kind::String) {
        if (comparison == Operator::NotEqual && other.low() % 2 != 0) {
            return range;
        }
        if (comparison == Operator::Less && other.high() % 2 != 0) {
            comparison = Operator::LessEqual;
        } else if (comparison == Operator::Greater && other.low() % 2 != 0) {
            comparison = Operator::GreaterEqual;
        }
    }
    return range.where(comparison, other);
}

} // namespace pathfront::inline analysis
