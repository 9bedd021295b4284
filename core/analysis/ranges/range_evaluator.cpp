#include "core/analysis/ranges/range_evaluator.h"

#include "core/analysis/fixed_offset.h"
#include "core/analysis/ranges/range_arithmetic.h"
#include "core/model/limits.h"
#include "core/model/spelling.h"
#include "core/model/string_tests.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline analysis {
namespace {

constexpr std::size_t kFewStrings = 8;

} // namespace

RangeEvaluator::RangeEvaluator(const Model& model, const RangeCodes& codes, int input, int transition,
                               std::vector<Fault>* faults)
    : model_(model), codes_(codes), input_(input), transition_(transition), faults_(faults) {}

void RangeEvaluator::note(bool possible, FaultKind kind, const Expr& expr, const RangeStore& store) {
    if (possible && faults_ != nullptr && store.live()) {
        faults_->push_back({kind, transition_, expr.span});
    }
}

Range RangeEvaluator::surviving(const Range& values, RangeStore& store) {
    if (values.empty()) {
        store.kill();
        return Range::of(0);
    }
    return values;
}

template <typename Visit>
auto RangeEvaluator::withinCall(const Expr& call, RangeStore& store, const Visit& visit) {
    std::vector<EvaluatedExpr> arguments;
    arguments.reserve(call.operands.size());
    for (const Expr& operand : call.operands) {
        arguments.push_back(value(operand, store));
    }
    const auto* const outer = std::exchange(arguments_, &arguments);
    auto result = visit(model_.functions[call.index].body);
    arguments_ = outer;
    return result;
}

void RangeEvaluator::execute(std::span<const Statement> statements, RangeStore& store) {
    for (const Statement& statement : statements) {
        if (!store.live()) {
            return;
        }
        if (statement.kind == Statement::Kind::Assign) {
            assign(statement.operands[0], statement.operands[1], store);
        } else if (statement.kind == Statement::Kind::Emit) {
            for (const Expr& argument : statement.operands) {
                value(argument, store);
            }
        } else {
            auto [yes, no] = split(statement.operands[0], std::move(store));
            execute(statement.then, yes);
            execute(statement.otherwise, no);
            store = std::move(yes);
            store.include(no);
        }
    }
}

void RangeEvaluator::assign(const Expr& place, const Expr& source, RangeStore& store) {
    const std::vector<int> offsets = locate(place, store);
    const Ranges cells = value(source, store).cells;
    const Variable& variable = model_.variables[place.root().index];
    if (variable.type->cells > kMostFollowedCells) {
        return;
    }
    for (const int offset : offsets) {
        int cell = variable.offset + offset;
        for (const Range& range : cells) {
            store.write(cell, offsets.size() == 1 ? range : range.joined(store[cell]));
            ++cell;
        }
    }
}

RangeEvaluator::Split RangeEvaluator::split(const std::optional<Expr>& guard, RangeStore store) {
    if (guard) {
        return split(*guard, std::move(store));
    }
    Split always{store, store};
    always.no.kill();
    return always;
}

RangeEvaluator::Split RangeEvaluator::split(const Expr& condition, RangeStore store) {
    if (!store.live()) {
        return {store, store};
    }
    if (condition.isLogical()) {
        Split left = split(condition.operands[0], std::move(store));
        if (condition.is(Operator::Not)) {
            return {std::move(left.no), std::move(left.yes)};
        }
        const bool both = condition.is(Operator::And);
        Split right = split(condition.operands[1], std::move(both ? left.yes : left.no));
        (both ? right.no : right.yes).include(both ? left.no : left.yes);
        return right;
    }
    if (condition.kind == Expr::Kind::Binary) {
        return compare(condition, std::move(store));
    }
    if (condition.kind == Expr::Kind::Call) {
        return withinCall(condition, store, [&](const Expr& body) { return split(body, std::move(store)); });
    }
    const EvaluatedExpr truth = value(condition, store);
    Split sides{store, store};
    narrow(truth, 0, Range::of(1), sides.yes);
    narrow(truth, 0, Range::of(0), sides.no);
    return sides;
}

RangeEvaluator::Split RangeEvaluator::compare(const Expr& comparison, RangeStore store) {
    const EvaluatedExpr left = value(comparison.operands[0], store);
    const EvaluatedExpr right = value(comparison.operands[1], store);
    const auto assume = [&](Operator op, std::size_t cell, const Type& type, RangeStore& into) {
        narrow(left, cell, RangeCodes::where(left.cells[cell], op, right.cells[cell], type), into);
        narrow(right, cell, RangeCodes::where(right.cells[cell], mirrored(op), left.cells[cell], type), into);
    };
    const Type& type = *comparison.operands[0].type;
    Split sides{store, std::move(store)};
    if (type.isScalar()) {
        assume(comparison.op, 0, type, sides.yes);
        assume(opposite(comparison.op), 0, type, sides.no);
        return sides;
    }
    const bool equal = comparison.op == Operator::Equal;
    bool mayDiffer = false;
    std::size_t cell = 0;
    for (const Leaf& leaf : leavesOf(type, {})) {
        assume(Operator::Equal, cell, *leaf.type, equal ? sides.yes : sides.no);
        mayDiffer |= !RangeCodes::where(left.cells[cell], Operator::NotEqual, right.cells[cell], *leaf.type).empty();
        ++cell;
    }
    if (!mayDiffer) {
        (equal ? sides.no : sides.yes).kill();
    }
    return sides;
}

void RangeEvaluator::narrow(const EvaluatedExpr& valued, std::size_t cell, const Range& range, RangeStore& store) {
    const Range rest = valued.cells[cell].shared(range);
    if (rest.empty()) {
        store.kill();
    } else if (valued.place >= 0) {
        store.narrow(valued.place + static_cast<int>(cell), rest);
    } else if (!valued.operands.empty() && rest != valued.cells[cell]) {
        const Range& a = valued.operands[0].cells[0];
        const Range& b = valued.operands[1].cells[0];
        const bool sum = valued.op == Operator::Add;
        narrow(valued.operands[0], 0, intResults(sum ? Operator::Subtract : Operator::Add, rest, b).values, store);
        narrow(valued.operands[1], 0, intResults(Operator::Subtract, sum ? rest : a, sum ? a : rest).values, store);
    }
}

std::vector<int> RangeEvaluator::locate(const Expr& expr, RangeStore& store) {
    if (const std::optional<int> offset = fixedOffsetOf(expr)) {
        return {*offset};
    }
    const std::vector<int> wholes = locate(expr.operands[0], store);
    const Type& type = *expr.operands[0].type;
    std::vector<Cell> steps;
    if (expr.kind == Expr::Kind::Field) {
        steps = {type.fields[expr.index].offset};
    } else {
        const EvaluatedExpr index = value(expr.operands[1], store);
        const Range& indices = index.cells[0];
        note(indices.low() < 0 || indices.high() >= type.length, indexFault(expr), expr, store);
        const Range valid = surviving(indices.shared({0, type.length - 1}), store);
        narrow(index, 0, valid, store);
        steps = valid.values(kMostFollowedCells / std::max<std::size_t>(wholes.size(), 1));
    }
    std::vector<int> offsets;
    for (const int whole : wholes) {
        for (const Cell step : steps) {
            offsets.push_back(whole + static_cast<int>(step) * (type.element ? expr.type->cells : 1));
        }
    }
    return offsets;
}

RangeEvaluator::EvaluatedExpr RangeEvaluator::part(const Expr& expr, RangeStore& store) {
    const Expr& root = expr.root();
    EvaluatedExpr own;
    const EvaluatedExpr* whole = &own;
    if (root.kind == Expr::Kind::Variable) {
        own.place = model_.variables[root.index].offset;
    } else if (root.kind != Expr::Kind::Parameter) {
        own = value(root, store);
    } else if (arguments_ != nullptr) {
        whole = &(*arguments_)[root.index];
    } else {
        own.place = model_.variableCells + model_.inputs[input_].parameters[root.index].offset;
    }
    const std::vector<int> offsets = locate(expr, store);
    EvaluatedExpr result{Ranges(static_cast<std::size_t>(expr.type->cells))};
    for (const int offset : offsets) {
        for (int cell = 0; cell < expr.type->cells; ++cell) {
            const Range& one = whole->place >= 0 ? store[whole->place + offset + cell] : whole->cells[offset + cell];
            result.cells[cell] = offsets.size() == 1 ? one : result.cells[cell].joined(one);
        }
    }
    if (offsets.empty()) {
        std::ranges::transform(leavesOf(*expr.type, {}), result.cells.begin(),
                               [&](const Leaf& leaf) { return codes_.anyOf(*leaf.type); });
    }
    result.place = offsets.size() == 1 && whole->place >= 0 ? whole->place + offsets[0] : -1;
    return result;
}

RangeEvaluator::EvaluatedExpr RangeEvaluator::value(const Expr& expr, RangeStore& store) {
    using Kind = Expr::Kind;
    switch (expr.kind) {
    case Kind::Literal: return {codes_.rangesOf(expr.value, *expr.type)};
    case Kind::Constant: return {codes_.constant(expr.index)};
    case Kind::Variable:
    case Kind::Parameter:
    case Kind::Element:
    case Kind::Field: return part(expr, store);
    case Kind::Call: return withinCall(expr, store, [&](const Expr& body) { return value(body, store); });
    case Kind::Conditional: return conditional(expr, store);
    case Kind::Aggregate: {
        EvaluatedExpr all;
        for (const Expr& operand : expr.operands) {
            std::ranges::copy(value(operand, store).cells, std::back_inserter(all.cells));
        }
        return all;
    }
    case Kind::Unary:
    case Kind::Binary: break;
    default: return {{builtIn(expr, store)}};
    }
    if (expr.type->kind == Type::Kind::Bool) {
        auto [yes, no] = split(expr, std::move(store));
        const Range truths(no.live() ? 0 : 1, yes.live() ? 1 : 0);
        store = std::move(yes);
        store.include(no);
        return {{surviving(truths, store)}};
    }
    const bool negates = expr.is(Operator::Negate);
    EvaluatedExpr left = negates ? EvaluatedExpr{{Range::of(0)}} : value(expr.operands[0], store);
    EvaluatedExpr right = value(expr.operands.back(), store);
    return arithmetic(expr, negates ? Operator::Subtract : expr.op, std::move(left), std::move(right), store);
}

RangeEvaluator::EvaluatedExpr RangeEvaluator::conditional(const Expr& expr, RangeStore& store) {
    auto [yes, no] = split(expr.operands[0], std::move(store));
    Ranges cells = value(expr.operands[1], yes).cells;
    const Ranges otherwise = value(expr.operands[2], no).cells;
    for (std::size_t i = 0; i < cells.size() && no.live(); ++i) {
        cells[i] = yes.live() ? cells[i].joined(otherwise[i]) : otherwise[i];
    }
    store = std::move(yes);
    store.include(no);
    return {std::move(cells)};
}

RangeEvaluator::EvaluatedExpr RangeEvaluator::arithmetic(const Expr& expr, Operator op, EvaluatedExpr left,
                                                         EvaluatedExpr right, RangeStore& store) {
    const Range a = left.cells[0];
    const Range b = right.cells[0];
    if (expr.type->kind == Type::Kind::String) {
        return {{concatenation(expr, a, b, store)}};
    }
    const bool real = expr.type->kind == Type::Kind::Real;
    const Results results = real ? realResults(op, a, b) : intResults(op, a, b);
    note((op == Operator::Divide || op == Operator::Remainder) && b.holds(0), FaultKind::DivisionByZero, expr, store);
    note((op == Operator::ShiftLeft || op == Operator::ShiftRight) && (b.low() < 0 || b.high() > 63),
         FaultKind::BadShift, expr, store);
    note(results.mayOverflow, real ? FaultKind::NotFinite : FaultKind::Overflow, expr, store);
    EvaluatedExpr result{.cells = {surviving(results.values, store)}, .op = op};
    if (!real && (op == Operator::Add || op == Operator::Subtract)) {
        result.operands.reserve(2);
        result.operands.push_back(std::move(left));
        result.operands.push_back(std::move(right));
    }
    return result;
}

Range RangeEvaluator::concatenation(const Expr& expr, const Range& left, const Range& right, RangeStore& store) {
    Range all;
    bool tooLong = false;
    for (const Value& head : codes_.valuesOf(left, *expr.type, kFewStrings)) {
        for (const Value& tail : codes_.valuesOf(right, *expr.type, kFewStrings)) {
            const std::string joined = *head.as<std::string>() + *tail.as<std::string>();
            tooLong |= characterCount(joined) > limits::kStringLength;
            all = all.joined(Range::of(codes_.codeOf(joined)));
        }
    }
    note(tooLong || all.empty(), FaultKind::LongString, expr, store);
    return all.empty() ? codes_.anyOf(*expr.type) : all;
}

Range RangeEvaluator::builtIn(const Expr& expr, RangeStore& store) {
    const Type& given = *expr.operands[0].type;
    Range result = scalar(expr.operands[0], store);
    switch (expr.kind) {
    case Expr::Kind::ToReal: return given.kind == Type::Kind::Real ? result : realsOfInts(result);
    case Expr::Kind::ToInt: {
        const Results whole = given.kind == Type::Kind::Real ? intsOfReals(result) : Results{result};
        note(whole.mayOverflow, FaultKind::Overflow, expr, store);
        return surviving(whole.values, store);
    }
    case Expr::Kind::Abs: {
        // Negating a real negates its ordinal.
        const Results negated =
            intResults(Operator::Subtract, Range::of(0), result.where(Operator::Less, Range::of(0)));
        note(negated.mayOverflow, FaultKind::Overflow, expr, store);
        return surviving(negated.values.joined(result.where(Operator::GreaterEqual, Range::of(0))), store);
    }
    case Expr::Kind::Length: {
        if (given.element) {
            return Range::of(given.length);
        }
        Range lengths;
        for (const Value& text : codes_.valuesOf(result, given, kFewStrings)) {
            lengths = lengths.joined(Range::of(static_cast<Cell>(characterCount(*text.as<std::string>()))));
        }
        return lengths.empty() ? Range(0, limits::kFileBytes) : lengths;
    }
    case Expr::Kind::StartsWith:
    case Expr::Kind::EndsWith:
    case Expr::Kind::Contains: {
        const std::vector<Value> parts = codes_.valuesOf(scalar(expr.operands[1], store), given, kFewStrings);
        Range truths;
        for (const Value& text : codes_.valuesOf(result, given, kFewStrings)) {
            for (const Value& part : parts) {
                truths = truths.joined(
                    Range::of(passesStringTest(expr.kind, *text.as<std::string>(), *part.as<std::string>()) ? 1 : 0));
            }
        }
        return truths.empty() ? Range(0, 1) : truths;
    }
    default: break;
    }
    for (std::size_t i = 1; i < expr.operands.size(); ++i) {
        result = extremeOf(result, scalar(expr.operands[i], store), expr.kind == Expr::Kind::Max);
    }
    return result;
}

} // namespace pathfront::inline analysis
