#include "core/generate/fingerprint.h"

#include "core/generate/stable_hash.h"
#include "core/model/allowed_inputs.h"
#include "core/model/print/printer.h"

namespace pathfront::inline generate {
namespace {

/// Feeds a typed tree to a hash. Each list starts with its length, so that no two trees give the same lines.
class Fingerprinter {
public:
    template <typename... Parts>
    void addAll(const Parts&... parts) {
        (add(parts), ...);
    }

    StableHash hash;

private:
    template <typename T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    void add(T number) {
        hash.addLine(std::to_string(static_cast<std::int64_t>(number)));
    }

    template <typename T>
    void add(const std::vector<T>& items) {
        add(items.size());
        for (const T& item : items) {
            add(item);
        }
    }

    template <typename T>
    void add(const std::optional<T>& item) {
        add(item.has_value());
        if (item) {
            add(*item);
        }
    }

    void add(const std::string& text) { hash.addLine(printString(text)); }

    void add(const Value& value) { hash.addLine(printValue(value)); }

    void add(const TypeRef& type) { addAll(type->name, type->members, type->fields); }

    void add(const Field& f) { addAll(f.name, f.type->name, f.domain.low, f.domain.high, f.domain.choices); }

    void add(const Expr& e) { addAll(e.kind, e.op, e.index, e.role, e.value, e.operands); }

    void add(const Statement& s) {
        addAll(s.kind, s.output, s.operands, s.then, s.otherwise);
        if (s.group > 0) {
            add(s.group);
        }
    }

    void add(const Constant& c) { addAll(c.type->name, c.value); }

    void add(const Variable& v) { addAll(v.name, v.type->name, v.initial); }

    void add(const Function& f) { addAll(f.parameters, f.body); }

    void add(const Signal& s) { addAll(s.name, s.parameters); }

    void add(const State& s) { addAll(s.name, s.final, s.tags); }

    void add(const Target& t) { addAll(t.state, t.history, t.otherwise); }

    void add(const Invariant& i) { add(i.condition); }

    void add(const OwnGoal& g) { addAll(g.name, g.condition, g.sequence, g.tags); }

    void add(const OwnGoal::Part& p) { addAll(p.isState, p.indices); }

    void add(const Transition& t) {
        addAll(t.name, t.source, t.target, t.input, t.guard, t.action, t.tags, t.stays, t.otherwise, t.after);
        if (t.delay || t.isWithin) {
            addAll(t.delay, t.isWithin);
        }
    }
};

} // namespace

std::string fingerprintOf(const Model& model) {
    const Model& m = model.written();
    Fingerprinter printer;
    printer.addAll(m.types, m.constants, m.variables, m.functions, m.inputs, m.outputs, m.states, m.initial,
                   m.transitions, m.invariants);
    // A flat model keeps the fingerprint that is stored with its proofs.
    if (m.isChart()) {
        std::ranges::for_each(m.states,
                              [&](const State& s) { printer.addAll(s.kind, s.parent, s.initial, s.entry, s.exit); });
        std::ranges::for_each(m.transitions,
                              [&](const Transition& t) { printer.addAll(t.targets, t.isLocal, t.whenDone); });
        std::ranges::for_each(m.inputs, [&](const Signal& s) { printer.addAll(s.isEvent); });
    }
    // So does one that allows every input and has no goals.
    if (restrictsInputs(m) || !m.goals.empty()) {
        printer.addAll(m.otherwiseUnspecified, m.goals);
        std::ranges::for_each(m.inputs, [&](const Signal& s) { printer.addAll(s.precondition); });
    }
    return printer.hash.digits();
}

std::vector<Goal> withoutLapsedProofs(std::vector<Goal> goals, const Model& model) {
    const std::string present = fingerprintOf(model);
    for (Goal& goal : goals) {
        if (!goal.fingerprint.empty() && goal.fingerprint != present) {
            goal = {goal.name, GoalStatus::Unknown,
                    goal.status == GoalStatus::Blocked ? "the model has changed since it was blocked"
                                                       : "the model has changed since it was proved infeasible",
                    goal.foreign};
        }
    }
    return goals;
}

} // namespace pathfront::inline generate
