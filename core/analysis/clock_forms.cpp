#include "core/analysis/clock_forms.h"

#include "core/model/building.h"
#include "core/model/traversal.h"

#include <ranges>
#include <set>

namespace pathfront::inline analysis {
namespace {

constexpr std::size_t kMostForms = 16;
constexpr int kMostFormNodes = 64;
constexpr std::int64_t kSteepest = 1'000'000;
constexpr int kAnyElement = -1;

/// The fields and elements that lead to a part of a value, the innermost first.
using PartPath = std::vector<int>;

bool isSameRest(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.op == b.op && a.index == b.index && a.value == b.value &&
           std::ranges::equal(a.operands, b.operands, isSameRest);
}

bool hasNode(const Expr& expr, Expr::Kind kind) {
    return expr.kind == kind ||
           std::ranges::any_of(expr.operands, [&](const Expr& operand) { return hasNode(operand, kind); });
}

const std::int64_t* literalOf(const ClockForm& form) {
    return form.slope == 0 && form.rest.kind == Expr::Kind::Literal ? form.rest.value.as<std::int64_t>() : nullptr;
}

/// What an expression may stand for.
struct FormSet {
    std::vector<ClockForm> forms;
    bool isPartial = false; ///< it may also have values for which there is no form
    bool readsNow = false;

    void add(ClockForm form) {
        int nodes = 0;
        forEachNode(form.rest, [&](const Expr& /*node*/) { ++nodes; });
        const auto isSame = [&](const ClockForm& other) {
            return other.slope == form.slope && isSameRest(other.rest, form.rest);
        };
        if (std::ranges::any_of(forms, isSame)) {
            return;
        }
        if (forms.size() == kMostForms || nodes > kMostFormNodes || std::abs(form.slope) > kSteepest) {
            isPartial = true;
        } else {
            forms.push_back(std::move(form));
        }
    }

    void include(const FormSet& other) {
        std::ranges::for_each(other.forms, [this](const ClockForm& form) { add(form); });
        isPartial = isPartial || other.isPartial;
        readsNow = readsNow || other.readsNow;
    }
};

std::optional<ClockForm> joined(Operator op, const ClockForm& left, const ClockForm& right) {
    Expr rest = formulas::binary(op, left.rest, right.rest);
    if (op == Operator::Add || op == Operator::Subtract) {
        return ClockForm{op == Operator::Add ? left.slope + right.slope : left.slope - right.slope, std::move(rest)};
    }
    const std::int64_t* factor = literalOf(left.slope == 0 ? left : right);
    if (op == Operator::Multiply && factor != nullptr && *factor >= -kSteepest && *factor <= kSteepest) {
        return ClockForm{(left.slope + right.slope) * *factor, std::move(rest)};
    }
    const std::int64_t* divisor = literalOf(right);
    const bool divides = (op == Operator::Divide || op == Operator::Remainder) && divisor != nullptr && *divisor > 0;
    if (left.slope == 0 && right.slope == 0 && (divides || op == Operator::Multiply || op == Operator::ShiftLeft)) {
        return ClockForm{0, std::move(rest)};
    }
    return std::nullopt;
}

FormSet joined(Operator op, const FormSet& left, const FormSet& right) {
    FormSet all{{}, left.isPartial || right.isPartial, left.readsNow || right.readsNow};
    for (const ClockForm& a : left.forms) {
        for (const ClockForm& b : right.forms) {
            if (std::optional<ClockForm> form = joined(op, a, b)) {
                all.add(std::move(*form));
            } else {
                all.isPartial = true;
            }
        }
    }
    return all;
}

void addValues(const Value& value, PartPath path, FormSet& into) {
    if (path.empty()) {
        const auto* whole = value.as<std::int64_t>();
        into.include(whole != nullptr ? FormSet{{{0, formulas::intLiteral(*whole)}}} : FormSet{{}, true});
        return;
    }
    const int step = path.back();
    path.pop_back();
    if (const auto* fields = value.as<Value::Record>(); fields != nullptr && step != kAnyElement) {
        addValues((*fields)[step].value, path, into);
    } else if (const auto* items = value.as<Value::List>()) {
        std::ranges::for_each(*items, [&](const Value& item) { addValues(item, path, into); });
    }
}

/// Calls `visit` with the path to each slot in a value.
template <typename Visit>
void forEachIntPart(const Type& type, PartPath path, const Visit& visit) {
    if (type.kind == Type::Kind::Int && type.isNumber()) {
        visit(PartPath(path.rbegin(), path.rend()));
    }
    path.push_back(kAnyElement);
    if (type.element) {
        forEachIntPart(*type.element, path, visit);
    }
    for (int field = 0; field < std::ssize(type.fields); ++field) {
        path.back() = field;
        forEachIntPart(*type.fields[field].type, path, visit);
    }
}

class ClockFormFinder {
public:
    explicit ClockFormFinder(const Model& model) : model_(model), writes_(model.variables.size()) {}

    ClockForms run() && {
        forEachAction([this](const std::vector<Statement>& action, int input) { noteWrites(action, input); });
        forEachAction([this](const std::vector<Statement>& action, int input) {
            forEachStatement(action, [&](const Statement& statement) {
                std::ranges::for_each(statement.operands, [&](const Expr& operand) { visit(operand, {input}); });
            });
        });
        const auto visitAny = [this](const std::optional<Expr>& expr, int input) {
            if (expr) {
                visit(*expr, {input});
            }
        };
        for (const Transition& transition : model_.transitions) {
            visitAny(transition.guard, transition.input);
            visitAny(transition.delay, kNoInput);
        }
        for (int input = 0; input < std::ssize(model_.inputs); ++input) {
            visitAny(model_.inputs[input].precondition, input);
        }
        std::ranges::for_each(model_.goals, [&](const OwnGoal& goal) { visitAny(goal.condition, kNoInput); });
        std::ranges::for_each(model_.invariants, [&](const Invariant& each) { visit(each.condition, {}); });
        findMoments();
        result_.periods.assign(periods_.begin(), periods_.end());
        return std::move(result_);
    }

private:
    /// What the parameters in an expression stand for.
    struct Frame {
        int input = kNoInput;
        const Expr* call = nullptr;
        const Frame* caller = nullptr;
    };

    struct Write {
        PartPath place; ///< the outermost first
        const Expr* value = nullptr;
        int input = kNoInput;
    };

    using SlotKey = std::pair<int, PartPath>;

    template <typename Visit>
    void forEachAction(const Visit& visit) const {
        for (const Transition& transition : model_.transitions) {
            visit(transition.action, transition.input);
        }
        for (const State& state : model_.states) {
            visit(state.entry, kNoInput);
            visit(state.exit, kNoInput);
        }
    }

    void noteWrites(const std::vector<Statement>& action, int input) {
        forEachStatement(action, [&](const Statement& statement) {
            if (statement.kind != Statement::Kind::Assign) {
                return;
            }
            const Expr* place = statement.operands.data();
            const Expr& value = statement.operands[1];
            // A local name is never read between its being cleared and its next value.
            if (model_.variables[place->root().index].isLocal && statement.generated &&
                value.kind == Expr::Kind::Literal && value.value == defaultValue(*value.type)) {
                return;
            }
            Write write{{}, &value, input};
            for (; place->kind != Expr::Kind::Variable; place = place->operands.data()) {
                write.place.insert(write.place.begin(), place->kind == Expr::Kind::Field ? place->index : kAnyElement);
            }
            writes_[place->index].push_back(std::move(write));
        });
    }

    /// Calls `visit` with the forms that each assignment may give a slot.
    template <typename Visit>
    void forEachWrite(const SlotKey& key, const Visit& visit) {
        const PartPath& path = key.second;
        for (const Write& write : writes_[key.first]) {
            if (write.place.size() <= path.size() &&
                std::ranges::equal(write.place, std::span(path).last(write.place.size()) | std::views::reverse)) {
                visit(formsOf(*write.value, {path.begin(), path.end() - std::ssize(write.place)}, {write.input}));
            }
        }
    }

    void addCells(const Expr& place, int cell, PartPath path, ClockSlot& slot) const {
        if (path.empty()) {
            slot.places.push_back(place);
            slot.cells.push_back(cell);
            return;
        }
        const int step = path.back();
        path.pop_back();
        if (step != kAnyElement) {
            addCells(formulas::fieldOf(place, step), cell + place.type->fields[step].offset, path, slot);
        }
        for (int i = 0; step == kAnyElement && i < place.type->length; ++i) {
            addCells(formulas::elementOf(place, formulas::intLiteral(i)), cell + i * place.type->element->cells, path,
                     slot);
        }
    }

    int slotOf(const SlotKey& key) {
        const auto [known, isNew] = slots_.try_emplace(key, static_cast<int>(slots_.size()));
        if (isNew) {
            addCells(formulas::variable(model_, key.first), model_.variables[key.first].offset, key.second,
                     result_.slots.emplace_back());
        }
        return known->second;
    }

    // A local name stands for its values. A variable stands for itself, and for any time since a moment that it is
    // given.
    FormSet formsOfVariable(const SlotKey& key) {
        if (key.first == model_.now) {
            return {{{1, formulas::intLiteral(0)}}, false, true};
        }
        const auto [known, isNew] = variables_.try_emplace(key);
        if (!isNew) {
            return known->second;
        }
        const bool isLocal = model_.variables[key.first].isLocal;
        FormSet all;
        if (!isLocal) {
            all.add({0, {.kind = Expr::Kind::Variable, .type = basicType(Type::Kind::Int), .index = slotOf(key)}});
        }
        known->second = isLocal ? FormSet{{}, true} : all;
        forEachWrite(key, [&](const FormSet& written) {
            for (const ClockForm& form : written.forms) {
                if (form.slope * subtractedSlots(form.rest) > 0 && !hasNode(form.rest, Expr::Kind::Parameter)) {
                    all.include({{form}, false, true});
                }
            }
            if (isLocal) {
                all.include(written);
            }
        });
        return known->second = all;
    }

    /// How many more slots a sum subtracts than it adds, of those that `counts`.
    template <typename Counts>
    static std::int64_t subtractedSlots(const Expr& rest, const Counts& counts) {
        if (rest.is(Operator::Add) || rest.is(Operator::Subtract)) {
            return subtractedSlots(rest.operands[0], counts) +
                   (rest.op == Operator::Add ? 1 : -1) * subtractedSlots(rest.operands[1], counts);
        }
        if (rest.kind == Expr::Kind::Min || rest.kind == Expr::Kind::Max) {
            return std::min(subtractedSlots(rest.operands[0], counts), subtractedSlots(rest.operands[1], counts));
        }
        return rest.kind == Expr::Kind::Variable && counts(rest.index) ? -1 : 0;
    }

    static std::int64_t subtractedSlots(const Expr& rest) {
        return subtractedSlots(rest, [](int /*slot*/) { return true; });
    }

    FormSet formsOfPart(const Expr& aggregate, PartPath path, const Frame& frame) {
        const int step = path.back();
        path.pop_back();
        FormSet all;
        for (int i = 0; i < std::ssize(aggregate.operands); ++i) {
            if (step == i || step == kAnyElement) {
                all.include(formsOf(aggregate.operands[i], path, frame));
            }
        }
        return all;
    }

    FormSet formsOfExtreme(const Expr& expr, const Frame& frame) {
        FormSet left = formsOf(expr.operands[0], {}, frame);
        const FormSet right = formsOf(expr.operands[1], {}, frame);
        if (left.readsNow || right.readsNow || left.forms.size() != 1 || right.forms.size() != 1) {
            left.include(right);
            return left;
        }
        FormSet one{{}, left.isPartial || right.isPartial};
        one.add({0, formulas::compound(expr.kind, expr.type, {left.forms[0].rest, right.forms[0].rest})});
        return one;
    }

    FormSet formsOf(const Expr& expr, PartPath path, const Frame& frame) {
        const std::vector<Expr>& parts = expr.operands;
        FormSet all;
        switch (expr.kind) {
        case Expr::Kind::Literal:
        case Expr::Kind::Constant: addValues(*fixedValue(model_, expr), path, all); return all;
        case Expr::Kind::Variable: return formsOfVariable({expr.index, path});
        case Expr::Kind::Parameter:
            if (frame.call != nullptr) {
                return formsOf(frame.call->operands[expr.index], path, *frame.caller);
            }
            if (path.empty() && frame.input != kNoInput && !model_.inputs[frame.input].isEvent) {
                return {{{0, {.kind = expr.kind, .type = expr.type, .index = expr.index, .condition = frame.input}}}};
            }
            return {{}, true};
        case Expr::Kind::Call: return formsOf(model_.functions[expr.index].body, path, {frame.input, &expr, &frame});
        case Expr::Kind::Element:
        case Expr::Kind::Field:
            path.push_back(expr.kind == Expr::Kind::Field ? expr.index : kAnyElement);
            return formsOf(parts[0], path, frame);
        case Expr::Kind::Aggregate: return formsOfPart(expr, path, frame);
        case Expr::Kind::Conditional:
            all = formsOf(parts[1], path, frame);
            all.include(formsOf(parts[2], path, frame));
            return all;
        default: break;
        }
        return formsOfOperation(expr, frame);
    }

    FormSet formsOfOperation(const Expr& expr, const Frame& frame) {
        const std::vector<Expr>& parts = expr.operands;
        const FormSet zero{{{0, formulas::intLiteral(0)}}};
        if (expr.type->kind == Type::Kind::Int && expr.kind == Expr::Kind::Binary) {
            return joined(expr.op, formsOf(parts[0], {}, frame), formsOf(parts[1], {}, frame));
        }
        if (expr.type->kind == Type::Kind::Int && (expr.kind == Expr::Kind::Min || expr.kind == Expr::Kind::Max)) {
            return formsOfExtreme(expr, frame);
        }
        if (expr.type->kind == Type::Kind::Int && (expr.is(Operator::Negate) || expr.kind == Expr::Kind::Abs)) {
            const FormSet plain = formsOf(parts[0], {}, frame);
            FormSet all = joined(Operator::Subtract, zero, plain);
            all.include(expr.kind == Expr::Kind::Abs ? plain : FormSet());
            return all;
        }
        const auto readsNow = [&](const Expr& part) {
            return part.type->isNumber() && formsOf(part, {}, frame).readsNow;
        };
        return {{}, true, std::ranges::any_of(parts, readsNow)};
    }

    static int inputOf(const Expr& rest) {
        int input = kNoInput;
        forEachNode(rest,
                    [&](const Expr& node) { input = node.kind == Expr::Kind::Parameter ? node.condition : input; });
        return input;
    }

    static void addOnce(std::vector<ComparedForm>& all, ComparedForm form) {
        if (std::ranges::none_of(all, [&](const ComparedForm& other) {
                return other.slope == form.slope && other.op == form.op && other.input == form.input &&
                       isSameRest(other.rest, form.rest);
            })) {
            all.push_back(std::move(form));
        }
    }

    // Those that keep a margin have no place in the source, and are no deadlines themselves.
    void noteComparison(const Expr& expr, Operator op, const Frame& frame) {
        if (expr.span.empty()) {
            return;
        }
        const FormSet gap =
            joined(Operator::Subtract, formsOf(expr.operands[0], {}, frame), formsOf(expr.operands[1], {}, frame));
        std::set<std::int64_t> slopes;
        for (const ClockForm& form : gap.forms) {
            if (form.slope > 0) {
                addOnce(result_.compared, {form, op, inputOf(form.rest), expr.span});
            } else if (form.slope < 0) {
                const Expr rest = formulas::binary(Operator::Subtract, formulas::intLiteral(0), form.rest);
                addOnce(result_.compared, {{-form.slope, rest}, mirrored(op), inputOf(rest), expr.span});
            }
            slopes.insert(form.slope);
        }
        slopes.erase(0);
        const bool isUnsteady = gap.readsNow && gap.isPartial;
        result_.isExact = result_.isExact && !isUnsteady;
        if (expr.kind == Expr::Kind::Binary && (isUnsteady || !slopes.empty())) {
            result_.slopes[{expr.span.begin, expr.span.end}] = slopes.size() == 1 ? *slopes.begin() : 0;
        }
    }

    void visit(const Expr& expr, const Frame& frame) {
        for (const Expr& operand : expr.operands) {
            visit(operand, frame);
        }
        if (expr.kind == Expr::Kind::Call) {
            visit(model_.functions[expr.index].body, {frame.input, &expr, &frame});
        } else if (expr.operands.size() != 2 || !expr.operands[0].type->isNumber()) {
            return;
        } else if (expr.kind == Expr::Kind::Binary && isComparison(expr.op)) {
            noteComparison(expr, expr.op, frame);
        } else if (expr.kind == Expr::Kind::Min || expr.kind == Expr::Kind::Max) {
            noteComparison(expr, Operator::GreaterEqual, frame);
        } else if ((expr.is(Operator::Divide) || expr.is(Operator::Remainder)) &&
                   formsOf(expr.operands[0], {}, frame).readsNow) {
            for (const ClockForm& form : formsOf(expr.operands[1], {}, frame).forms) {
                if (const std::int64_t* period = literalOf(form); period != nullptr && *period > 1) {
                    periods_.insert(*period);
                }
            }
        }
    }

    // `now - start` looks like a moment until `start` is known to be one, so each round starts afresh from the last.
    void findMoments() {
        constexpr int kRounds = 4;
        std::vector<std::pair<int, ClockForm>> writes;
        for (int v = 0; v < std::ssize(model_.variables); ++v) {
            if (model_.variables[v].hidden || writes_[v].empty()) {
                continue;
            }
            forEachIntPart(*model_.variables[v].type, {}, [&](const PartPath& path) {
                forEachWrite({v, path}, [&](const FormSet& written) {
                    result_.isExact = result_.isExact && !(written.readsNow && written.isPartial);
                    for (const ClockForm& form : written.forms) {
                        writes.emplace_back(slotOf({v, path}), form);
                    }
                });
            });
        }
        std::set<int> moments;
        const auto isMoment = [&](const ClockForm& form) {
            return form.slope - subtractedSlots(form.rest, [&](int slot) { return moments.contains(slot); }) == 1;
        };
        for (int round = 0; round < kRounds; ++round) {
            std::set<int> next;
            for (const auto& [slot, form] : writes) {
                if (isMoment(form)) {
                    next.insert(slot);
                }
            }
            moments = std::move(next);
        }
        std::ranges::for_each(moments, [this](int slot) { result_.slots[slot].holdsMoments = true; });
        for (const auto& [slot, form] : writes) {
            if (form.slope == 1 && isMoment(form)) {
                addOnce(result_.stored, {form, Operator::Equal, inputOf(form.rest)});
            }
        }
    }

    const Model& model_;
    std::vector<std::vector<Write>> writes_; ///< by variable
    std::map<SlotKey, int> slots_;
    std::map<SlotKey, FormSet> variables_;
    std::set<std::int64_t> periods_;
    ClockForms result_;
};

} // namespace

ClockForms clockFormsOf(const Model& written) {
    return written.now ? ClockFormFinder(written).run() : ClockForms();
}

} // namespace pathfront::inline analysis
