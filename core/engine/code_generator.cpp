#include "core/engine/code_generator.h"

#include "core/engine/encoding.h"
#include "core/model/traversal.h"

#include <limits>
#include <utility>

namespace pathfront::inline engine {
namespace {

/// The value of a small int that is made of literals and constants, such as `2 * WIDTH + 1`.
std::optional<Cell> smallIntOf(const Model& model, const Expr& expr) {
    constexpr Cell kSmall = Cell{1} << 30U;
    std::optional<Cell> result;
    if (const Value* value = fixedValue(model, expr); value != nullptr && value->as<std::int64_t>() != nullptr) {
        result = *value->as<std::int64_t>();
    } else if (expr.is(Operator::Add) || expr.is(Operator::Subtract) || expr.is(Operator::Multiply)) {
        const std::optional<Cell> a = smallIntOf(model, expr.operands[0]);
        if (const std::optional<Cell> b = a ? smallIntOf(model, expr.operands[1]) : std::nullopt) {
            result = expr.op == Operator::Add ? *a + *b : expr.op == Operator::Subtract ? *a - *b : *a * *b;
        }
    }
    return result > -kSmall && result < kSmall ? result : std::nullopt;
}

/// Of an Element, if it is known and lies within the array.
std::optional<int> fixedIndexOf(const Model& model, const Expr& element) {
    const std::optional<Cell> index = smallIntOf(model, element.operands[1]);
    return index >= 0 && index < element.operands[0].type->length ? std::optional(static_cast<int>(*index))
                                                                  : std::nullopt;
}

/// Whether its value lies in registers that are known without running any code.
bool hasFixedPlace(const Model& model, const Expr& expr) {
    if (expr.kind == Expr::Kind::Element) {
        return fixedIndexOf(model, expr) && hasFixedPlace(model, expr.operands[0]);
    }
    return expr.kind == Expr::Kind::Field ? hasFixedPlace(model, expr.operands[0])
                                          : expr.operands.empty() && expr.kind != Expr::Kind::Call;
}

bool isConstant(const Expr& place) {
    return place.root().kind == Expr::Kind::Literal || place.root().kind == Expr::Kind::Constant;
}

bool neverFaults(const Model& model, const Expr& condition) {
    return condition.isLogical() || (condition.kind == Expr::Kind::Binary && isComparison(condition.op))
               ? std::ranges::all_of(condition.operands,
                                     [&](const Expr& operand) { return neverFaults(model, operand); })
               : hasFixedPlace(model, condition);
}

/// The values for which `value op limit` holds, if they lie between two bounds.
std::optional<CellBound> boundOf(int cell, Operator op, Cell limit) {
    constexpr Cell kLeast = std::numeric_limits<Cell>::min();
    constexpr Cell kMost = std::numeric_limits<Cell>::max();
    switch (op) {
    case Operator::Less: return limit > kLeast ? boundOf(cell, Operator::LessEqual, limit - 1) : std::nullopt;
    case Operator::Greater: return limit < kMost ? boundOf(cell, Operator::GreaterEqual, limit + 1) : std::nullopt;
    case Operator::LessEqual: return CellBound{cell, kLeast, limit};
    case Operator::GreaterEqual: return CellBound{cell, limit, kMost};
    case Operator::Equal: return CellBound{cell, limit, limit};
    default: return std::nullopt;
    }
}

Opcode opcodeFor(const Expr& expr) {
    const Type::Kind kind = expr.operands[0].type->kind;
    const auto pick = [&](Opcode whole, Opcode real) { return kind == Type::Kind::Real ? real : whole; };
    switch (expr.kind) {
    case Expr::Kind::Abs: return pick(Opcode::Abs, Opcode::AbsReal);
    case Expr::Kind::Min: return pick(Opcode::Min, Opcode::MinReal);
    case Expr::Kind::Max: return pick(Opcode::Max, Opcode::MaxReal);
    case Expr::Kind::ToInt: return pick(Opcode::Copy, Opcode::ToInt);
    case Expr::Kind::ToReal: return pick(Opcode::ToReal, Opcode::Copy);
    case Expr::Kind::Length: return Opcode::Length;
    case Expr::Kind::StartsWith: return Opcode::StartsWith;
    case Expr::Kind::EndsWith: return Opcode::EndsWith;
    case Expr::Kind::Contains: return Opcode::Contains;
    default: break;
    }
    switch (expr.op) {
    case Operator::Add: return kind == Type::Kind::String ? Opcode::Join : pick(Opcode::Add, Opcode::AddReal);
    case Operator::Multiply: return pick(Opcode::Multiply, Opcode::MultiplyReal);
    case Operator::Divide: return pick(Opcode::Divide, Opcode::DivideReal);
    case Operator::Remainder: return pick(Opcode::Remainder, Opcode::RemainderReal);
    case Operator::ShiftLeft: return Opcode::ShiftLeft;
    case Operator::ShiftRight: return Opcode::ShiftRight;
    case Operator::BitAnd: return Opcode::BitAnd;
    case Operator::BitXor: return Opcode::BitXor;
    case Operator::BitOr: return Opcode::BitOr;
    default: return pick(Opcode::Subtract, Opcode::SubtractReal);
    }
}

} // namespace

CodeGenerator::CodeGenerator(const Model& model, int parameterCells, Program& program)
    : model_(model), program_(program) {
    program_.parametersAt = model.variableCells;
    program_.frame.resize(model.variableCells + parameterCells);
}

void CodeGenerator::enter(int transition, int input) {
    transition_ = transition;
    parameters_.clear();
    if (input != kNoInput) {
        for (const Field& parameter : model_.inputs[input].parameters) {
            parameters_.push_back(program_.parametersAt + parameter.offset);
        }
    }
}

int CodeGenerator::add(Instruction instruction, Span span) {
    program_.code.push_back(instruction);
    program_.sites.push_back({transition_, span});
    return here() - 1;
}

void CodeGenerator::land(const Jumps& jumps) {
    for (const int jump : jumps) {
        program_.code[jump].c = here();
    }
}

int CodeGenerator::temporary(int cells) {
    temporariesInUse_ += cells;
    program_.temporaries = std::max(program_.temporaries, temporariesInUse_);
    return -temporariesInUse_;
}

std::vector<Cell> CodeGenerator::cellsOf(const Value& value, const Type& type) {
    std::vector<Cell> cells;
    encode(value, type, [&](const std::string& text) { return program_.literals.add(text); }, cells);
    return cells;
}

int CodeGenerator::constant(const std::vector<Cell>& cells) {
    const auto [found, fresh] = constants_.emplace(cells, static_cast<int>(program_.frame.size()));
    if (fresh) {
        program_.frame.insert(program_.frame.end(), cells.begin(), cells.end());
    }
    return found->second;
}

void CodeGenerator::copy(int into, int from, int cells) {
    if (into != from) {
        add({cells == 1 ? Opcode::Copy : Opcode::CopyMany, into, from, 0, cells});
    }
}

template <typename Generate>
void CodeGenerator::withinCall(const Expr& call, Generate generate) {
    std::vector<int> arguments;
    arguments.reserve(call.operands.size());
    for (const Expr& argument : call.operands) {
        arguments.push_back(value(argument));
    }
    std::swap(parameters_, arguments);
    generate(model_.functions[call.index].body);
    std::swap(parameters_, arguments);
}

CodeGenerator::Location CodeGenerator::locate(const Expr& expr) {
    switch (expr.kind) {
    case Expr::Kind::Literal: return {constant(cellsOf(expr.value, *expr.type))};
    case Expr::Kind::Variable: return {model_.variables[expr.index].offset};
    case Expr::Kind::Parameter: return {parameters_[expr.index]};
    case Expr::Kind::Constant: {
        const auto [found, fresh] = namedConstants_.emplace(expr.index, 0);
        if (fresh) {
            found->second = constant(cellsOf(model_.constants[expr.index].value, *expr.type));
        }
        return {found->second};
    }
    case Expr::Kind::Field: {
        Location record = locate(expr.operands[0]);
        record.base += expr.operands[0].type->fields[expr.index].offset;
        return record;
    }
    case Expr::Kind::Element: {
        Location array = locate(expr.operands[0]);
        const int length = expr.operands[0].type->length;
        if (const std::optional<int> fixed = fixedIndexOf(model_, expr)) {
            array.base += *fixed * expr.type->cells;
            return array;
        }
        const int offset = temporary(1);
        add({Opcode::Offset, offset, value(expr.operands[1]), length, expr.type->cells}, expr.span);
        program_.sites.back().badIndex = indexFault(expr);
        if (array.offset) {
            add({Opcode::Add, offset, offset, *array.offset});
        }
        return {array.base, offset};
    }
    default: {
        const int result = temporary(expr.type->cells);
        compute(expr, result);
        return {result};
    }
    }
}

int CodeGenerator::value(const Expr& expr) {
    const Location location = locate(expr);
    if (!location.offset) {
        return location.base;
    }
    const int loaded = temporary(expr.type->cells);
    add({Opcode::Load, loaded, location.base, *location.offset, expr.type->cells});
    return loaded;
}

// A scalar is written only after all its operands are read, so `into` may be one of them.
void CodeGenerator::compute(const Expr& expr, int into) {
    const auto choose = [&](const Expr& condition, auto ifTrue, auto ifFalse) {
        Jumps otherwise;
        branch(condition, false, otherwise);
        ifTrue();
        const int skip = add({Opcode::Jump});
        land(otherwise);
        ifFalse();
        land({skip});
    };
    if (expr.operands.empty() && expr.kind != Expr::Kind::Call) {
        copy(into, value(expr), expr.type->cells);
        return;
    }
    switch (expr.kind) {
    case Expr::Kind::Element:
    case Expr::Kind::Field: copy(into, value(expr), expr.type->cells); break;
    case Expr::Kind::StartsWith:
    case Expr::Kind::EndsWith:
    case Expr::Kind::Contains: computeOperation(expr, into); break;
    case Expr::Kind::Call: withinCall(expr, [&](const Expr& body) { compute(body, into); }); break;
    case Expr::Kind::Conditional:
        choose(expr.operands[0], [&] { compute(expr.operands[1], into); }, [&] { compute(expr.operands[2], into); });
        break;
    case Expr::Kind::Aggregate:
        for (const Expr& part : expr.operands) {
            compute(part, std::exchange(into, into + part.type->cells));
        }
        break;
    default:
        if (expr.type->kind == Type::Kind::Bool) {
            choose(expr, [&] { copy(into, constant({1}), 1); }, [&] { copy(into, constant({0}), 1); });
        } else {
            computeOperation(expr, into);
        }
    }
}

void CodeGenerator::computeOperation(const Expr& expr, int into) {
    const Expr& first = expr.operands[0];
    int sofar = value(first);
    if (first.type->kind == Type::Kind::Array) {
        copy(into, constant({first.type->length}), 1);
    } else if (expr.is(Operator::Negate)) {
        add({opcodeFor(expr), into, constant({0}), sofar}, expr.span);
    } else if (expr.operands.size() == 1) {
        add({opcodeFor(expr), into, sofar}, expr.span);
    }
    for (std::size_t i = 1; i < expr.operands.size(); ++i) {
        const int result = i + 1 == expr.operands.size() ? into : temporary(1);
        add({opcodeFor(expr), result, sofar, value(expr.operands[i])}, expr.span);
        sofar = result;
    }
}

void CodeGenerator::branch(const Expr& condition, bool when, Jumps& jumps) {
    if (condition.is(Operator::Not)) {
        branch(condition.operands[0], !when, jumps);
    } else if (condition.isLogical()) {
        const bool decisive = condition.is(Operator::Or); // the outcome that the left side can settle alone
        Jumps settled;
        branch(condition.operands[0], decisive, when == decisive ? jumps : settled);
        branch(condition.operands[1], when, jumps);
        land(settled);
    } else if (condition.kind == Expr::Kind::Binary) {
        compare(condition, when, jumps);
    } else if (condition.kind == Expr::Kind::Call) {
        withinCall(condition, [&](const Expr& body) { branch(body, when, jumps); });
    } else if (condition.kind != Expr::Kind::Literal || condition.value == Value{when}) {
        jumps.push_back(add({when ? Opcode::JumpIfDifferent : Opcode::JumpIfEqual, value(condition), constant({0})}));
    }
}

void CodeGenerator::compare(const Expr& comparison, bool when, Jumps& jumps) {
    const Type& type = *comparison.operands[0].type;
    const Operator op = when ? comparison.op : opposite(comparison.op);
    const bool ordering = op != Operator::Equal && op != Operator::NotEqual;
    int left = value(comparison.operands[0]);
    int right = value(comparison.operands[1]);
    if (type.cells > 1 || (ordering && type.kind == Type::Kind::String)) {
        const int sign = temporary(1);
        add({ordering ? Opcode::CompareStrings : Opcode::CompareCells, sign, left, right, type.cells});
        left = sign;
        right = constant({0});
    }
    if (op == Operator::Greater || op == Operator::GreaterEqual) {
        std::swap(left, right);
    }
    const bool real = type.kind == Type::Kind::Real;
    Opcode opcode = op == Operator::Equal ? Opcode::JumpIfEqual : Opcode::JumpIfDifferent;
    if (op == Operator::Less || op == Operator::Greater) {
        opcode = real ? Opcode::JumpIfLessReal : Opcode::JumpIfLess;
    } else if (ordering) {
        opcode = real ? Opcode::JumpIfAtMostReal : Opcode::JumpIfAtMost;
    }
    jumps.push_back(add({opcode, left, right}));
    program_.sites.back().choice = comparison.role == Expr::Role::Choice ? comparison.index : -1;
}

GuardBounds CodeGenerator::boundsOf(const Expr& guard) {
    GuardBounds bounds;
    addBounds(guard, true, bounds);
    return bounds;
}

// False if the condition may fault, since nothing after it then excuses the guard from being tried.
bool CodeGenerator::addBounds(const Expr& condition, bool wanted, GuardBounds& bounds) {
    if (condition.is(Operator::Not)) {
        return addBounds(condition.operands[0], !wanted, bounds);
    }
    if (condition.is(wanted ? Operator::And : Operator::Or)) {
        return addBounds(condition.operands[0], wanted, bounds) && addBounds(condition.operands[1], wanted, bounds);
    }
    if (!neverFaults(model_, condition)) {
        bounds.exact = false;
        return false;
    }
    if (condition.kind == Expr::Kind::Literal && condition.value == Value{wanted}) {
        return true;
    }
    std::optional<CellBound> bound;
    const auto isFixed = [this](const Expr& expr) { return hasFixedPlace(model_, expr); };
    if (isFixed(condition) && !isConstant(condition)) {
        bound = boundOf(value(condition), Operator::Equal, wanted ? 1 : 0);
    } else if (condition.kind == Expr::Kind::Binary && std::ranges::all_of(condition.operands, isFixed) &&
               !condition.isLogical() && isConstant(condition.operands[0]) != isConstant(condition.operands[1])) {
        const int side = isConstant(condition.operands[0]) ? 1 : 0;
        const Type& type = *condition.operands[side].type;
        const Operator asWritten = wanted ? condition.op : opposite(condition.op);
        const Operator op = side == 0 ? asWritten : mirrored(asWritten);
        if (type.kind == Type::Kind::String ? op == Operator::Equal
                                            : type.isScalar() && type.kind != Type::Kind::Real) {
            const int limit = value(condition.operands[1 - side]);
            bound = boundOf(value(condition.operands[side]), op, program_.frame[limit]);
        }
    }
    if (bound) {
        bounds.add(*bound);
    }
    bounds.exact = bounds.exact && bound;
    return true;
}

void CodeGenerator::assign(const Expr& place, const Expr& source) {
    const Location location = locate(place);
    if (location.offset) {
        add({Opcode::Store, location.base, value(source), *location.offset, place.type->cells});
    } else if (place.type->isScalar()) {
        compute(source, location.base);
    } else {
        copy(location.base, value(source), place.type->cells);
    }
}

void CodeGenerator::statements(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
        releaseTemporaries();
        switch (statement.kind) {
        case Statement::Kind::Assign: assign(statement.operands[0], statement.operands[1]); break;
        case Statement::Kind::Emit: {
            const int first = static_cast<int>(program_.emitted.size());
            for (const Expr& argument : statement.operands) {
                forEachNode(argument, [&](const Expr& part) {
                    if (part.role == Expr::Role::Unchecked) {
                        program_.partlyUnchecked.try_emplace(static_cast<int>(program_.emitted.size()), argument);
                    }
                });
                program_.emitted.push_back(value(argument));
            }
            add({Opcode::Emit, statement.output, first, statement.group});
            break;
        }
        case Statement::Kind::Raise: break; // lower() leaves none
        case Statement::Kind::If: {
            Jumps pending;
            branch(statement.operands[0], false, pending);
            this->statements(statement.then);
            if (!statement.otherwise.empty()) {
                land(std::exchange(pending, {add({Opcode::Jump})}));
                this->statements(statement.otherwise);
            }
            land(pending);
            break;
        }
        }
    }
}

} // namespace pathfront::inline engine
