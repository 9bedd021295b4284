#include "tests/core/engine/tree_walker.h"

#include "core/engine/stimuli.h"
#include "core/model/placeholders.h"
#include "core/model/spelling.h"

#include <cmath>

namespace pathfront::testing {
namespace {

__extension__ using Wide = __int128;

struct WalkFault : std::exception {
    FaultKind kind;

    explicit WalkFault(FaultKind cause) : kind(cause) {}
};

void require(bool condition, FaultKind otherwise) {
    if (!condition) {
        throw WalkFault(otherwise);
    }
}

Value checked(Wide number) {
    require(number >= INT64_MIN && number <= INT64_MAX, FaultKind::Overflow);
    return {static_cast<std::int64_t>(number)};
}

Value checked(double number) {
    require(std::isfinite(number), FaultKind::NotFinite);
    return {number};
}

template <typename T>
Value arithmetic(Operator op, T a, T b) {
    require(b != 0 || (op != Operator::Divide && op != Operator::Remainder), FaultKind::DivisionByZero);
    switch (op) {
    case Operator::Add: return checked(a + b);
    case Operator::Multiply: return checked(a * b);
    case Operator::Divide: return checked(a / b);
    case Operator::Remainder:
        if constexpr (std::is_same_v<T, double>) {
            return checked(std::fmod(a, b));
        } else {
            return checked(a % b);
        }
    default: return checked(a - b);
    }
}

Value bitwise(Operator op, std::int64_t a, std::int64_t b) {
    switch (op) {
    case Operator::BitAnd: return {a & b};
    case Operator::BitOr: return {a | b};
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
        require(b >= 0 && b < 64, FaultKind::BadShift);
        return checked(op == Operator::ShiftLeft ? a * (Wide{1} << b) : Wide{a} >> b);
    default: return {a ^ b};
    }
}

bool isBelow(const Value& a, const Value& b) {
    return a.as<double>() != nullptr        ? *a.as<double>() < *b.as<double>()
           : a.as<std::string>() != nullptr ? *a.as<std::string>() < *b.as<std::string>()
                                            : *a.as<std::int64_t>() < *b.as<std::int64_t>();
}

Value operate(Operator op, const Value& a, const Value& b) {
    switch (op) {
    case Operator::Equal: return {a == b};
    case Operator::NotEqual: return {a != b};
    case Operator::Less: return {isBelow(a, b)};
    case Operator::Greater: return {isBelow(b, a)};
    case Operator::LessEqual: return {!isBelow(b, a)};
    case Operator::GreaterEqual: return {!isBelow(a, b)};
    default: break;
    }
    if (isBitwise(op)) {
        return bitwise(op, *a.as<std::int64_t>(), *b.as<std::int64_t>());
    }
    if (const auto* text = a.as<std::string>()) {
        require(characterCount(*text + *b.as<std::string>()) <= 4096, FaultKind::LongString);
        return {*text + *b.as<std::string>()};
    }
    return a.as<double>() != nullptr ? arithmetic(op, *a.as<double>(), *b.as<double>())
                                     : arithmetic<Wide>(op, *a.as<std::int64_t>(), *b.as<std::int64_t>());
}

class TreeWalker {
public:
    explicit TreeWalker(const Model& model) : model_(model), state_(model.initial) {
        for (const Variable& variable : model.variables) {
            variables_.push_back(variable.initial);
        }
    }

    Step step(int input, const Value::List& arguments) {
        Step step;
        if (input == model_.wait) {
            wait(*arguments[0].as<std::int64_t>(), step);
        } else if (input == kNoInput || fire(input, 0, arguments, step)) {
            settle(step);
        }
        step.state = model_.states[state_].name;
        return step;
    }

    /// As the model sees a token that a test sends.
    std::int64_t received(std::int64_t token) const {
        return model_.tokensIssued && token <= *variables_[*model_.tokensIssued].as<std::int64_t>() ? token
                                                                                                    : kNeverIssued;
    }

private:
    void settle(Step& step) {
        for (int chain = 0; fire(kNoInput, 0, {}, step);) {
            require(++chain <= 1000, FaultKind::EndlessChain);
        }
    }

    // One tick at a time, which has nothing in common with how the clock is lowered.
    void wait(std::int64_t ms, Step& step) {
        for (; ms > 0; --ms) {
            if (fire(kNoInput, ++age_, {}, step)) {
                settle(step);
            }
        }
    }

    bool fire(int input, std::int64_t deadline, const Value::List& arguments, Step& step) {
        for (const bool otherwise : {false, true}) {
            for (const Transition& t : model_.transitions) {
                if (t.source == state_ && t.input == input && t.after == deadline && t.otherwise == otherwise &&
                    (!t.guard || holds(*t.guard, arguments))) {
                    run(t.action, arguments, step);
                    state_ = t.target;
                    age_ = t.stays ? age_ : 0;
                    step.fired.push_back(t.name);
                    return true;
                }
            }
        }
        return false;
    }

    void run(const std::vector<Statement>& statements, const Value::List& arguments, Step& step) {
        for (const Statement& s : statements) {
            if (s.kind == Statement::Kind::If) {
                run(holds(s.operands[0], arguments) ? s.then : s.otherwise, arguments, step);
            } else if (s.kind == Statement::Kind::Emit) {
                Output output{model_.outputs[s.output].name, {}};
                for (const Expr& operand : s.operands) {
                    output.arguments.push_back(shownValue(value(operand, arguments), *operand.type));
                }
                step.outputs.push_back(std::move(output));
            } else {
                Value& into = place(s.operands[0], arguments);
                into = value(s.operands[1], arguments);
            }
        }
    }

    Value& partOf(Value& whole, const Expr& e, const Value::List& arguments) {
        if (e.kind == Expr::Kind::Field) {
            return std::get<Value::Record>(whole.data)[e.index].value;
        }
        const std::int64_t index = *value(e.operands[1], arguments).as<std::int64_t>();
        require(index >= 0 && index < e.operands[0].type->length, indexFault(e));
        return std::get<Value::List>(whole.data)[index];
    }

    Value& place(const Expr& e, const Value::List& arguments) {
        return e.kind == Expr::Kind::Variable ? variables_[e.index]
                                              : partOf(place(e.operands[0], arguments), e, arguments);
    }

    bool holds(const Expr& e, const Value::List& arguments) { return *value(e, arguments).as<bool>(); }

    Value::List values(const std::vector<Expr>& expressions, const Value::List& arguments) {
        Value::List all;
        for (const Expr& e : expressions) {
            all.push_back(value(e, arguments));
        }
        return all;
    }

    Value value(const Expr& e, const Value::List& arguments) {
        using Kind = Expr::Kind;
        if (e.isLogical()) {
            const bool left = holds(e.operands[0], arguments);
            return {e.is(Operator::Not) ? !left : left == e.is(Operator::Or) ? left : holds(e.operands[1], arguments)};
        }
        if (e.kind == Kind::Conditional) {
            return value(e.operands[holds(e.operands[0], arguments) ? 1 : 2], arguments);
        }
        if (e.kind == Kind::Element || e.kind == Kind::Field) {
            Value whole = value(e.operands[0], arguments);
            return partOf(whole, e, arguments);
        }
        Value::List v = values(e.operands, arguments);
        const auto negated = [&] { return operate(Operator::Subtract, defaultValue(*e.type), v[0]); };
        switch (e.kind) {
        case Kind::Constant: return model_.constants[e.index].value;
        case Kind::Variable: return variables_[e.index];
        case Kind::Parameter: return arguments[e.index];
        case Kind::Unary: return negated();
        case Kind::Binary: return operate(e.op, v[0], v[1]);
        case Kind::Call: return value(model_.functions[e.index].body, v);
        case Kind::Abs: return isBelow(v[0], defaultValue(*e.type)) ? negated() : v[0];
        case Kind::Min: return std::ranges::min(v, isBelow);
        case Kind::Max: return std::ranges::max(v, isBelow);
        case Kind::Length: return {static_cast<std::int64_t>(characterCount(*v[0].as<std::string>()))};
        case Kind::ToInt: return checked(static_cast<Wide>(std::clamp(*v[0].as<double>(), -1e30, 1e30)));
        case Kind::StartsWith: return {v[0].as<std::string>()->starts_with(*v[1].as<std::string>())};
        case Kind::EndsWith: return {v[0].as<std::string>()->ends_with(*v[1].as<std::string>())};
        case Kind::Contains: return {v[0].as<std::string>()->find(*v[1].as<std::string>()) != std::string::npos};
        case Kind::ToReal: return {static_cast<double>(*v[0].as<std::int64_t>())};
        case Kind::Aggregate: {
            Value::Record fields;
            for (const Field& field : e.type->fields) {
                fields.push_back({field.name, v[fields.size()]});
            }
            return fields.empty() ? Value{v} : Value{fields};
        }
        default: return e.value;
        }
    }

    const Model& model_;
    int state_;
    std::int64_t age_ = 0;
    Value::List variables_;
};

} // namespace

Trace walkTree(const Machine& machine, std::span<const Stimulus> stimuli) {
    const Model& model = machine.model().written();
    TreeWalker walker(model);
    Trace trace{.start = {.state = model.states[model.initial].name}};
    try {
        trace.start = walker.step(kNoInput, {});
        for (const Stimulus& stimulus : stimuli) {
            Value::Record named = argumentsOf(machine, stimulus);
            Value::List arguments;
            for (NamedValue& argument : named) {
                const std::optional<std::int64_t> token = tokenOf(argument.value);
                arguments.push_back(token ? Value{walker.received(*token)} : argument.value);
                argument.value = token ? tokenValue(walker.received(*token)) : argument.value;
            }
            trace.steps.push_back(walker.step(stimulus.input, arguments));
            trace.steps.back().input = model.inputs[stimulus.input].name;
            trace.steps.back().arguments = named;
        }
    } catch (const WalkFault& fault) {
        trace.fault.kind = fault.kind;
    }
    return trace;
}

} // namespace pathfront::testing
