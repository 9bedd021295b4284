#include "core/analysis/solver/term_evaluator.h"

#include "core/analysis/fixed_offset.h"
#include "core/analysis/ranges/range_arithmetic.h"
#include "core/model/limits.h"
#include "core/model/print/expression_printer.h"

#include <algorithm>
#include <utility>

namespace pathfront::inline analysis {

TermEvaluator::TermEvaluator(SymbolicRun& run, int transition, int input)
    : run_(run), terms_(*run.terms_), model_(run.machine_->model()), transition_(transition),
      parameters_(&parametersOf(model_, input)), arguments_(&run.arguments_) {}

void TermEvaluator::forbid(Term condition, FaultKind kind, const Expr& expr) {
    const Term faults = terms_.both(branch_, condition);
    if (faults != Term::False) {
        const Term reached = terms_.both(run_.condition_, faultless_);
        run_.hazards_.push_back({{kind, transition_, expr.span}, terms_.both(reached, faults)});
        faultless_ = terms_.both(faultless_, terms_.negated(faults));
    }
}

void TermEvaluator::execute(const std::vector<Statement>& statements) {
    if (branch_ == Term::False) {
        return;
    }
    for (const Statement& statement : statements) {
        if (statement.kind == Statement::Kind::Assign) {
            assign(statement.operands[0], statement.operands[1]);
        } else if (statement.kind == Statement::Kind::Emit) {
            run_.emissions_.push_back({statement.output, branch_, valuesOf(statement.operands)});
        } else {
            const Term condition = scalar(statement.operands[0]);
            const Term outer = std::exchange(branch_, terms_.both(branch_, condition));
            execute(statement.then);
            branch_ = terms_.both(outer, terms_.negated(condition));
            execute(statement.otherwise);
            branch_ = outer;
        }
    }
}

void TermEvaluator::assign(const Expr& place, const Expr& source) {
    const Location location = locate(place);
    const Scalars scalars = value(source);
    for (std::size_t i = 0; i < location.offsets.size(); ++i) {
        const Term chosen = terms_.compare(Operator::Equal, location.selector, number(static_cast<Cell>(i)));
        const Term here = terms_.both(branch_, chosen);
        int cell = model_.variables[place.root().index].offset + location.offsets[i];
        for (std::size_t k = 0; k < scalars.size() && here != Term::False; ++k, ++cell) {
            const Term result = here == Term::True ? scalars[k] : terms_.choice(here, scalars[k], run_.variable(cell));
            run_.written_[cell] = result;
        }
    }
}

TermEvaluator::Location TermEvaluator::locate(const Expr& expr) {
    if (const std::optional<int> offset = fixedOffsetOf(expr)) {
        return {zero_, {*offset}};
    }
    Location whole = locate(expr.operands[0]);
    const Type& type = *expr.operands[0].type;
    if (expr.kind == Expr::Kind::Field) {
        for (int& offset : whole.offsets) {
            offset += type.fields[expr.index].offset;
        }
        return whole;
    }
    const Term index = scalar(expr.operands[1]);
    const Term negative = terms_.compare(Operator::Less, index, number(0));
    const Term beyond = terms_.compare(Operator::GreaterEqual, index, number(type.length));
    forbid(terms_.either(negative, beyond), indexFault(expr), expr);

    const Cell first = std::clamp<Cell>(terms_[index].range.low(), 0, type.length - 1);
    const Cell last = std::clamp<Cell>(terms_[index].range.high(), first, type.length - 1);
    if (whole.offsets.size() == 1 && first == last && terms_.isConstant(index)) {
        return {zero_, {whole.offsets[0] + static_cast<int>(first) * expr.type->cells}};
    }
    const Term row = terms_.calculate(Operator::Multiply, whole.selector, number(last - first + 1));
    const Term column = terms_.calculate(Operator::Subtract, index, number(first));
    Location part{terms_.calculate(Operator::Add, row, column), {}};
    for (const int offset : whole.offsets) {
        for (Cell i = first; i <= last; ++i) {
            part.offsets.push_back(offset + static_cast<int>(i) * expr.type->cells);
        }
    }
    return part;
}

TermEvaluator::Scalars TermEvaluator::part(const Expr& expr) {
    const Expr& root = expr.root();
    const bool stored = root.kind == Expr::Kind::Variable || root.kind == Expr::Kind::Parameter;
    const Scalars computed = stored ? Scalars() : value(root);
    const auto cellAt = [&](int offset) {
        if (root.kind == Expr::Kind::Variable) {
            return run_.variable(model_.variables[root.index].offset + offset);
        }
        return stored ? (*arguments_)[(*parameters_)[root.index].offset + offset] : computed[offset];
    };
    const Location location = locate(expr);
    Scalars scalars;
    scalars.reserve(expr.type->cells);
    for (int cell = 0; cell < expr.type->cells; ++cell) {
        if (location.offsets.size() == 1) {
            scalars.push_back(cellAt(location.offsets[0] + cell));
            continue;
        }
        Scalars options;
        for (const int offset : location.offsets) {
            options.push_back(cellAt(offset + cell));
        }
        scalars.push_back(terms_.select(location.selector, options));
    }
    return scalars;
}

TermEvaluator::Scalars TermEvaluator::valueIf(Term condition, const Expr& expr) {
    if (condition == Term::False) {
        return Scalars(static_cast<std::size_t>(expr.type->cells), Term::False); // never chosen
    }
    const Term outer = std::exchange(branch_, terms_.both(branch_, condition));
    Scalars scalars = value(expr);
    branch_ = outer;
    return scalars;
}

TermEvaluator::Scalars TermEvaluator::valuesOf(const std::vector<Expr>& operands) {
    Scalars all;
    for (const Expr& operand : operands) {
        const Scalars scalars = value(operand);
        all.insert(all.end(), scalars.begin(), scalars.end());
    }
    return all;
}

TermEvaluator::Scalars TermEvaluator::call(const Expr& expr) {
    const Function& function = model_.functions[expr.index];
    const Scalars arguments = valuesOf(expr.operands);
    const auto* const outerArguments = std::exchange(arguments_, &arguments);
    const auto* const outerParameters = std::exchange(parameters_, &function.parameters);
    Scalars result = value(function.body);
    arguments_ = outerArguments;
    parameters_ = outerParameters;
    return result;
}

TermEvaluator::Scalars TermEvaluator::value(const Expr& expr) {
    using Kind = Expr::Kind;
    switch (expr.kind) {
    case Kind::Literal:
        if (const auto* whole = expr.value.as<std::int64_t>()) {
            return {number(*whole)};
        }
        return SymbolicRun::termsOf(terms_, expr.value, *expr.type);
    case Kind::Constant: return SymbolicRun::termsOf(terms_, model_.constants[expr.index].value, *expr.type);
    case Kind::Variable:
    case Kind::Parameter:
    case Kind::Element:
    case Kind::Field: return part(expr);
    case Kind::Aggregate: return valuesOf(expr.operands);
    case Kind::Call: return call(expr);
    case Kind::Unary:
    case Kind::Binary: return {operation(expr)};
    case Kind::Conditional: break;
    default: return {builtIn(expr)};
    }
    const Term condition = scalar(expr.operands[0]);
    Scalars scalars = valueIf(condition, expr.operands[1]);
    const Scalars otherwise = valueIf(terms_.negated(condition), expr.operands[2]);
    for (std::size_t i = 0; i < scalars.size(); ++i) {
        scalars[i] = terms_.choice(condition, scalars[i], otherwise[i]);
    }
    return scalars;
}

Term TermEvaluator::operation(const Expr& expr) {
    if (expr.isLogical()) {
        const Term left = scalar(expr.operands[0]);
        switch (expr.op) {
        case Operator::And: return terms_.both(left, valueIf(left, expr.operands[1]).front());
        case Operator::Or: return terms_.either(left, valueIf(terms_.negated(left), expr.operands[1]).front());
        default: return terms_.negated(left);
        }
    }
    const Scalars sides = valuesOf(expr.operands);
    if (expr.op == Operator::Negate) {
        return arithmetic(expr, Operator::Subtract, terms_.constant(terms_[sides[0]].sort, 0), sides[0]);
    }
    if (expr.op != Operator::Equal && expr.op != Operator::NotEqual) {
        return isComparison(expr.op) ? terms_.compare(expr.op, sides[0], sides[1])
                                     : arithmetic(expr, expr.op, sides[0], sides[1]);
    }
    Term equal = Term::True;
    for (std::size_t i = 0, half = sides.size() / 2; i < half; ++i) {
        equal = terms_.both(equal, terms_.compare(Operator::Equal, sides[i], sides[half + i]));
    }
    return expr.op == Operator::Equal ? equal : terms_.negated(equal);
}

Term TermEvaluator::arithmetic(const Expr& expr, Operator op, Term a, Term b) {
    const Terms::Sort sort = terms_[a].sort;
    if (sort == Terms::Sort::String) {
        const Term joined = terms_.calculate(op, a, b);
        const Term length = terms_.length(joined);
        forbid(terms_.compare(Operator::Greater, length, number(limits::kStringLength)), FaultKind::LongString, expr);
        return joined;
    }
    if (op == Operator::Divide || op == Operator::Remainder) {
        forbid(terms_.compare(Operator::Equal, b, terms_.constant(sort, 0)), FaultKind::DivisionByZero, expr);
    }
    if (op == Operator::ShiftLeft || op == Operator::ShiftRight) {
        forbid(terms_.either(terms_.compare(Operator::Less, b, number(0)),
                             terms_.compare(Operator::Greater, b, number(63))),
               FaultKind::BadShift, expr);
    }
    forbid(terms_.overflows(op, a, b), sort == Terms::Sort::Real ? FaultKind::NotFinite : FaultKind::Overflow, expr);
    return terms_.calculate(op, a, b);
}

Term TermEvaluator::builtIn(const Expr& expr) {
    const Scalars operands = valuesOf(expr.operands);
    Term result = operands[0];
    const Type& given = *expr.operands[0].type;
    switch (expr.kind) {
    case Expr::Kind::Length: return given.element ? number(given.length) : terms_.length(result);
    case Expr::Kind::StartsWith: return terms_.includes(Terms::Kind::StartsWith, result, operands[1]);
    case Expr::Kind::EndsWith: return terms_.includes(Terms::Kind::EndsWith, result, operands[1]);
    case Expr::Kind::Contains: return terms_.includes(Terms::Kind::Contains, result, operands[1]);
    case Expr::Kind::ToReal: return given.kind == Type::Kind::Real ? result : terms_.convert(result);
    case Expr::Kind::ToInt:
        if (given.kind == Type::Kind::Int) {
            return result;
        }
        forbid(terms_.conversionOverflows(result), FaultKind::Overflow, expr);
        return terms_.convert(result);
    case Expr::Kind::Abs: {
        const Term zero = terms_.constant(terms_[result].sort, 0);
        const Term opposite = arithmetic(expr, Operator::Subtract, zero, result);
        return terms_.choice(terms_.compare(Operator::Less, result, zero), opposite, result, {0, kHighestCell});
    }
    default: break;
    }
    const bool greatest = expr.kind == Expr::Kind::Max;
    for (const Term next : std::span(operands).subspan(1)) {
        result = terms_.choice(terms_.compare(greatest ? Operator::Greater : Operator::Less, next, result), next,
                               result, extremeOf(terms_[result].range, terms_[next].range, greatest));
    }
    return result;
}

} // namespace pathfront::inline analysis
