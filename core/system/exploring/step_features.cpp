#include "core/system/exploring/step_features.h"

#include "core/analysis/effects.h"
#include "core/model/placeholders.h"
#include "core/model/traversal.h"
#include "core/system/exploring/abstraction.h"

#include <bit>
#include <set>

namespace pathfront::inline system {
namespace {

/// What a feature is of, and what it is worth the first time.
struct Aspect {
    int number;
    float worth;
    StepFeature::Kind kind = StepFeature::Kind::Other;
};

namespace aspects {
constexpr Aspect kTransition{1, 8};
constexpr Aspect kMark{2, 4};
constexpr Aspect kBranch{3, 1, StepFeature::Kind::Branch};
constexpr Aspect kBoundary{4, 2, StepFeature::Kind::Branch};
constexpr Aspect kDistance{5, 0.1F};
constexpr Aspect kPath{6, 0.5F};
constexpr Aspect kArgument{7, 1};
constexpr Aspect kOutputs{8, 2};
constexpr Aspect kPair{9, 1, StepFeature::Kind::Pair};
constexpr Aspect kTriple{10, 0.1F};
constexpr Aspect kAfterChange{11, 1};
constexpr Aspect kAfterOlderChange{12, 0.5F};
constexpr Aspect kAfterTwoChanges{13, 0.3F};
constexpr Aspect kAfterTime{14, 0.5F};
constexpr Aspect kWriter{15, 1};
constexpr Aspect kTwoWriters{16, 0.5F};
constexpr Aspect kValue{17, 0.5F};
constexpr Aspect kConfiguration{18, 0.2F};
constexpr Aspect kArrival{19, 0.5F, StepFeature::Kind::Configuration};
constexpr Aspect kRepeats{20, 0.5F};
constexpr Aspect kEntityPair{21, 1};
constexpr Aspect kEntityChange{22, 2};
constexpr Aspect kEntityChanges{23, 1};
constexpr Aspect kEntityTime{24, 1};
constexpr Aspect kOtherEntity{25, 0.5F};
constexpr Aspect kEntityTriple{26, 0.5F};
constexpr Aspect kEntityAfterStep{27, 0.5F};
constexpr Aspect kDeadlines{28, 1};
} // namespace aspects

/// The share of its worth that a feature keeps in a step without outputs, and in one that the model ignores.
constexpr float kSilentShare = 0.4F;
constexpr float kIgnoredShare = 0.15F;
constexpr std::uint64_t kTokenKind = 1;

template <typename... Numbers>
void addFeature(TriedStep& step, const Aspect& aspect, float share, Numbers... numbers) {
    step.features.push_back({hashed(aspect.number, numbers...), aspect.worth * share, aspect.kind});
}

template <typename Visit>
void forEachBit(std::uint32_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits));
    }
}

template <typename List>
void putFirst(List& list, std::uint32_t mark) {
    std::shift_right(list.begin(), list.end(), 1);
    list.front() = mark;
}

void addComparisons(const StepProbe& probe, TriedStep& step) {
    std::uint64_t path = step.mark;
    for (const auto& [site, isOrdering, gap, jumps] : probe.comparisons()) {
        path = hashed(path, site, jumps);
        addFeature(step, aspects::kBranch, 1, site, jumps);
        if (isOrdering) {
            addFeature(step, std::abs(gap) <= 1 ? aspects::kBoundary : aspects::kDistance, 1, site, magnitudeOf(gap));
        } else if (gap != 0) {
            addFeature(step, aspects::kDistance, 1, site, gap < 0);
        }
    }
    addFeature(step, aspects::kPath, 1, path);
}

} // namespace

FeatureFinder::FeatureFinder(std::shared_ptr<const MoveRules> rules)
    : rules_(std::move(rules)), model_(rules_->machine()->model()) {
    watchVariables();
    findEntityCells();
    findDurations();
}

void FeatureFinder::watchVariables() {
    std::vector<std::uint32_t> bits(model_.variables.size());
    for (int index = 0; index < std::ssize(bits); ++index) {
        const bool isClock = index == model_.timeInState || std::ranges::count(model_.timers, index, &Timer::variable);
        if (isClock || !model_.variables[index].hidden) {
            const std::size_t place = watched_.size() % WalkMemory::kVariables;
            watched_.push_back({&model_.variables[index], place, isClock});
            (isClock ? clockPlaces_ : dataPlaces_) |= bits[index] = 1U << place;
        }
    }
    for (const Effects& effects : effectsOf(model_)) {
        std::uint32_t& read = reads_.emplace_back();
        for (const int variable : effects.reads) {
            read |= bits[variable] & dataPlaces_;
        }
    }
}

// A key is known by its name, which several inputs share, or by its type, which is that of a map's keys.
void FeatureFinder::findEntityCells() {
    std::map<std::string, int> uses;
    for (const Signal& input : model_.inputs) {
        for (const Field& parameter : input.declaredParameters()) {
            ++uses[parameter.name];
        }
    }
    const auto keyedBy = [&](const Type& type) {
        return std::ranges::find_if(model_.variables, [&](const Variable& variable) {
            return variable.type->isMap && sameType(*variable.type->items().element->fields[kEntryKey].type, type);
        });
    };
    for (int input = 0; input < std::ssize(model_.inputs); ++input) {
        std::vector<EntityCell>& cells = entityCells_.emplace_back();
        for (const int cell : rules_->machine()->tokenArguments(input)) {
            cells.push_back({cell, kTokenKind});
        }
        for (const Field& parameter : model_.inputs[input].declaredParameters()) {
            const Type& type = *parameter.type;
            if (!type.isScalar() || type.isToken() || type.kind == Type::Kind::Bool || input == model_.wait) {
                continue;
            }
            if (const auto shared = uses.find(parameter.name); shared->second > 1) {
                cells.push_back({parameter.offset, hashed(2, std::distance(uses.begin(), shared))});
            } else if (const auto map = keyedBy(type); map != model_.variables.end() && !type.isNumber()) {
                cells.push_back({parameter.offset, hashed(3, map->offset)});
            }
        }
    }
}

void FeatureFinder::findDurations() {
    std::set<Cell> found;
    const auto noteNearNow = [&](const Expr& sum) {
        if (sum.kind != Expr::Kind::Binary || sum.isLogical() || !model_.now ||
            !std::ranges::binary_search(variablesReadBy(model_, sum), *model_.now)) {
            return;
        }
        for (const Expr& operand : sum.operands) {
            const Value* value = fixedValue(model_, operand);
            if (const auto* ms = value != nullptr ? value->as<std::int64_t>() : nullptr; ms != nullptr && *ms > 1) {
                found.insert(*ms);
            }
        }
    };
    for (const Transition& lowered : model_.transitions) {
        const Transition& transition = lowered.written();
        if (transition.after > 0) {
            found.insert(transition.after);
        }
        if (transition.guard) {
            forEachNode(*transition.guard, noteNearNow);
        }
        forEachStatement(transition.action, [&](const Statement& statement) {
            for (const Expr& operand : statement.operands) {
                forEachNode(operand, noteNearNow);
            }
        });
    }
    durations_.assign(found.begin(), found.end());
}

int FeatureFinder::classOfTime(std::int64_t ms) const {
    if (durations_.empty()) {
        return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(ms)) + 3) / 4;
    }
    return static_cast<int>(std::ranges::upper_bound(durations_, ms) - durations_.begin());
}

void FeatureFinder::complete(Situation& situation) const {
    const Cell* cells = situation.position.variables.cells.data();
    situation.place = situation.position.state;
    for (const int variable : model_.places) {
        situation.place = hashed(situation.place, cells[model_.variables[variable].offset]);
    }
    situation.abstractions.fill(0);
    situation.abstraction = situation.place;
    for (const auto& [variable, place, isClock] : watched_) {
        if (!isClock) {
            const std::uint64_t value = abstractionOf(cells + variable->offset, *variable->type);
            situation.abstractions[place] = hashed(situation.abstractions[place], value);
            situation.abstraction = hashed(situation.abstraction, value);
        }
    }
    if (model_.wait) {
        situation.waits = rules_->timeAndTokens().waits(situation.position.state, situation.position.variables);
        situation.deadlines.clear();
        for (const Cell ms : situation.waits) {
            if (std::ranges::count(situation.waits, ms + 1) == 0 && (ms > 1 || situation.waits.size() == 1)) {
                situation.deadlines.push_back(ms);
            }
        }
        std::ranges::sort(situation.deadlines);
    }
}

void FeatureFinder::identify(const Situation& from, const StepProbe& probe, TriedStep& step) const {
    constexpr int kMostTransitions = 6;
    const std::vector<Cell>& before = from.position.variables.cells;
    const int input = step.stimulus.input;
    step.written = 0;
    for (const auto& [variable, place, isClock] : watched_) {
        const Cell* cells = before.data() + variable->offset;
        if (!std::equal(cells, cells + variable->type->cells, probe.variables() + variable->offset)) {
            step.written |= 1U << place;
        }
    }
    step.changes = (step.written & dataPlaces_) != 0 || probe.state() != from.position.state ||
                   std::ranges::any_of(model_.places, [&](int variable) {
                       const int cell = model_.variables[variable].offset;
                       return before[cell] != probe.variables()[cell];
                   });

    std::uint64_t mark = hashed(probe.emitted(), input, step.changes);
    step.transition = -1;
    for (int count = 0; const int transition : probe.fired()) {
        if (!model_.transitions[transition].hidden && count++ < kMostTransitions) {
            step.transition = count == 1 ? transition : step.transition;
            mark = hashed(mark, transition);
            addFeature(step, aspects::kTransition, 1, transition);
        }
    }
    step.isIgnored = step.transition < 0 && input != model_.wait;
    if (step.transition < 0) {
        mark = hashed(mark, from.place);
    }
    if (input == model_.wait) {
        const auto endsAt = [&](Cell ms) { return std::ranges::binary_search(from.deadlines, ms); };
        const Cell ms = step.stimulus.arguments.cells.front();
        const bool passesOne = !from.deadlines.empty() && from.deadlines.front() <= ms;
        const bool leavesOne = !from.deadlines.empty() && from.deadlines.back() > ms;
        mark = hashed(mark, endsAt(ms + 1) ? 1 : endsAt(ms) ? 2 : 0, passesOne, leavesOne);
        step.changes = step.changes || passesOne;
    }
    step.mark = static_cast<std::uint32_t>(mark) | 1U;

    step.entities.clear();
    for (const auto& [cell, kind] : entityCells_[input]) {
        step.entities.push_back(hashed(kind, probe.arguments()[cell]));
    }
}

void FeatureFinder::addArguments(const StepProbe& probe, TriedStep& step) const {
    constexpr int kMostCells = 8;
    constexpr std::size_t kFewChoices = 32;
    const int input = step.stimulus.input;
    const std::vector<CellDomain>& domains = rules_->space(input).domains;
    const std::span<const Field> declared = model_.inputs[input].declaredParameters();
    const int cells =
        declared.empty() || input == model_.wait ? 0 : declared.back().offset + declared.back().type->cells;
    for (int cell = 0; cell < std::min(cells, kMostCells); ++cell) {
        const CellDomain& domain = domains[cell];
        const Cell value = probe.arguments()[cell];
        std::uint64_t kind = 0;
        if (std::ranges::count(rules_->machine()->tokenArguments(input), cell) > 0) {
            const Cell age = rules_->machine()->tokensIssued(probe.variables()) - value;
            kind = value <= kNeverIssued ? 0 : 1 + std::min<Cell>(age, 2);
        } else if (domain.isFreeString()) {
            const Cells& sent = step.stimulus.arguments;
            kind = value >= 0 ? value : ~magnitudeOf(static_cast<double>(sent.strings[~sent.cells[cell]].size()));
        } else if (!domain.isNumber() || (!domain.choices.empty() && domain.choices.size() <= kFewChoices)) {
            kind = value;
        } else {
            kind = hashed(magnitudeOf(domain.number(value)), value == domain.low, value == domain.high);
        }
        addFeature(step, aspects::kArgument, 1, step.mark, cell, kind);
    }
}

void FeatureFinder::addEntities(const WalkMemory& memory, float shown, TriedStep& step) const {
    for (const std::uint64_t key : step.entities) {
        const auto known = std::ranges::find(memory.entities, key, &WalkMemory::Entity::key);
        const WalkMemory::Entity entity = known != memory.entities.end()
                                              ? *known
                                              : WalkMemory::Entity{.firstAt = memory.time, .changedAt = memory.time};
        const auto [change, earlier] = entity.changes;
        addFeature(step, aspects::kEntityPair, shown, step.mark, entity.last[0]);
        addFeature(step, aspects::kEntityTriple, shown, step.mark, entity.last[0], entity.last[1]);
        addFeature(step, aspects::kEntityAfterStep, shown, step.mark, change, memory.last[0]);
        addFeature(step, aspects::kEntityChange, shown, step.mark, change);
        addFeature(step, aspects::kEntityChanges, shown, step.mark, change, earlier);
        if (model_.wait) {
            addFeature(step, aspects::kEntityTime, shown, step.mark, change,
                       classOfTime(memory.time - entity.changedAt), classOfTime(memory.time - entity.firstAt));
        }
        if (change != 0 && change != memory.changes.front()) {
            addFeature(step, aspects::kOtherEntity, shown, step.mark, change, memory.changes.front());
        }
    }
}

void FeatureFinder::addPast(const Situation& from, std::span<const int> fired, float shown, TriedStep& step) const {
    const WalkMemory& memory = from.memory;
    const std::uint32_t mark = step.mark;
    addFeature(step, aspects::kTriple, shown, mark, memory.last[0], memory.last[1]);
    addFeature(step, aspects::kAfterChange, shown, mark, memory.changes[0]);
    addFeature(step, aspects::kAfterOlderChange, shown, mark, memory.changes[1]);
    addFeature(step, aspects::kAfterTwoChanges, shown, mark, memory.changes[0], memory.changes[1]);
    if (const int waited = model_.wait ? classOfTime(memory.time - memory.changedAt) : 0; waited > 0) {
        addFeature(step, aspects::kAfterTime, shown, mark, memory.changes[0], waited);
    }
    std::uint32_t read = clockPlaces_;
    for (const int transition : fired) {
        read |= reads_[transition];
    }
    forEachBit(read, [&](int place) {
        const auto [writer, earlier] = memory.writers[place];
        addFeature(step, aspects::kWriter, shown, mark, place, writer);
        addFeature(step, aspects::kTwoWriters, shown, mark, place, writer, earlier);
    });
    forEachBit(dataPlaces_, [&](int place) {
        addFeature(step, aspects::kValue, ((read >> place) & 1U) != 0 ? 1 : kSilentShare, mark, place,
                   from.abstractions[place]);
    });
    if (step.transition >= 0) {
        const unsigned repeats = memory.repeats[step.transition % memory.repeats.size()];
        addFeature(step, aspects::kRepeats, shown, mark, std::bit_width(repeats));
    }
}

void FeatureFinder::describe(const Situation& from, const StepProbe& probe, TriedStep& step) const {
    step.features.clear();
    identify(from, probe, step);
    const float share = step.isIgnored ? kIgnoredShare : 1;
    const float shown = probe.emitted() != 0 ? 1 : share * kSilentShare;
    addFeature(step, aspects::kMark, share, step.mark);
    addFeature(step, aspects::kPair, shown, step.mark, from.memory.last[0]);
    addFeature(step, aspects::kConfiguration, shown, step.mark, from.abstraction);
    addFeature(step, aspects::kArrival, 1, from.abstraction);
    if (!from.deadlines.empty()) {
        // A deadline that is set while another is pending may disturb it.
        addFeature(step, aspects::kDeadlines, share, step.mark, from.deadlines.size(),
                   from.memory.time > from.memory.changedAt);
    }
    addComparisons(probe, step);
    addEntities(from.memory, shown, step);
    if (!step.isIgnored) {
        addFeature(step, aspects::kOutputs, shown, step.mark, probe.outputs());
        addArguments(probe, step);
        addPast(from, probe.fired(), shown, step);
    }
    const Machine& machine = *rules_->machine();
    const Cell issued = machine.tokensIssued(probe.variables());
    for (Cell token = machine.tokensIssued(from.position.variables.cells.data()) + 1; token <= issued; ++token) {
        step.entities.push_back(hashed(kTokenKind, token));
    }
}

void FeatureFinder::remember(const TriedStep& step, WalkMemory& memory) const {
    if (step.stimulus.input == model_.wait) {
        const std::int64_t before = std::exchange(memory.time, memory.time + step.stimulus.arguments.cells.front());
        for (WalkMemory::Entity& entity : memory.entities) {
            if (entity.key != 0 && classOfTime(before - entity.firstAt) != classOfTime(memory.time - entity.firstAt)) {
                putFirst(entity.last, step.mark);
            }
        }
    }
    putFirst(memory.last, step.mark);
    if (step.changes) {
        putFirst(memory.changes, step.mark);
        memory.changedAt = step.transition >= 0 ? memory.time : memory.changedAt;
    }
    forEachBit(step.written, [&](int place) { putFirst(memory.writers[place], step.mark); });
    if (step.transition >= 0) {
        ++memory.repeats[step.transition % memory.repeats.size()];
    }
    for (const std::uint64_t key : step.entities) {
        auto& entities = memory.entities;
        auto* known = std::ranges::find(entities, key, &WalkMemory::Entity::key);
        if (known == entities.end()) {
            *--known = {.key = key, .firstAt = memory.time, .changedAt = memory.time};
        }
        std::rotate(entities.begin(), known, known + 1);
        WalkMemory::Entity& entity = entities.front();
        putFirst(entity.last, step.mark);
        if (step.changes) {
            putFirst(entity.changes, step.mark);
            entity.changedAt = memory.time;
        }
    }
}

} // namespace pathfront::inline system
