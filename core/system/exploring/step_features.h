#pragma once

#include "core/explore/move_rules.h"
#include "core/system/exploring/feature_counts.h"
#include "core/system/exploring/step_probe.h"

#include <array>

// A step's features are the things about it that a system might get wrong: its transitions, its branches and
// boundaries, the kinds of its arguments and outputs, and each of those with what went before it. What went before is
// the last steps, the last changes, the steps that wrote the variables that it reads, and those on the same token or
// key. The cost is linear in the step's comparisons.

namespace pathfront::inline system {

/// What the features need of a walk so far. A *mark* is a hash of what one step did.
struct WalkMemory {
    static constexpr std::size_t kVariables = 16; ///< any more share these places

    /// A token, or a value that several inputs take.
    struct Entity {
        std::uint64_t key = 0;
        std::array<std::uint32_t, 2> last{};
        std::array<std::uint32_t, 2> changes{};
        std::int64_t firstAt = 0;
        std::int64_t changedAt = 0;
    };

    std::int64_t time = 0; ///< ms
    std::int64_t changedAt = 0;
    std::array<std::uint32_t, 2> last{};    ///< in these lists the latest comes first
    std::array<std::uint32_t, 3> changes{}; ///< of the last steps that changed something
    std::array<Entity, 8> entities{};
    std::array<std::array<std::uint32_t, 2>, kVariables> writers{};
    std::array<std::uint16_t, 32> repeats{}; ///< by transition, which share these places too
};

/// Where a walk is, in the model or in a plan.
struct Situation {
    ProbePosition position;
    WalkMemory memory;
    std::uint64_t place = 0; ///< a hash of the active states
    std::array<std::uint64_t, WalkMemory::kVariables> abstractions{};
    std::uint64_t abstraction = 0; ///< of all of it
    std::vector<Cell> waits;       ///< that end on or just before a deadline
    std::vector<Cell> deadlines;   ///< the ms until the first few, in order
};

/// A step that has been tried on the model.
struct TriedStep {
    Stimulus stimulus;
    std::vector<StepFeature> features;
    int transition = -1; ///< the first of the user's that fired
    bool isIgnored = false;
    std::uint32_t mark = 0;
    std::uint32_t written = 0; ///< a bit for each of WalkMemory::writers
    bool changes = false;
    std::vector<std::uint64_t> entities;
    ProbePosition after;
};

class FeatureFinder {
public:
    explicit FeatureFinder(std::shared_ptr<const MoveRules> rules);

    /// Fills in all but `stimulus` and `after`, for the step that the probe has just taken from a situation.
    void describe(const Situation& from, const StepProbe& probe, TriedStep& step) const;

    void remember(const TriedStep& step, WalkMemory& memory) const;

    /// Works out the rest of a situation from its position.
    void complete(Situation& situation) const;

    /// The times that the model spells out, in order.
    const std::vector<Cell>& durations() const { return durations_; }

private:
    struct Watched {
        const Variable* variable = nullptr;
        std::size_t place = 0;
        bool isClock = false;
    };

    struct EntityCell {
        int cell = 0;
        std::uint64_t kind = 0;
    };

    void watchVariables();
    void findEntityCells();
    void findDurations();
    int classOfTime(std::int64_t ms) const;
    void identify(const Situation& from, const StepProbe& probe, TriedStep& step) const;
    void addArguments(const StepProbe& probe, TriedStep& step) const;
    void addEntities(const WalkMemory& memory, float shown, TriedStep& step) const;
    void addPast(const Situation& from, std::span<const int> fired, float shown, TriedStep& step) const;

    std::shared_ptr<const MoveRules> rules_;
    const Model& model_;
    std::vector<Watched> watched_;
    std::uint32_t dataPlaces_ = 0;                     ///< those of WalkMemory::writers that are not a clock's
    std::uint32_t clockPlaces_ = 0;                    ///< those that are
    std::vector<std::uint32_t> reads_;                 ///< by transition, with the same bits
    std::vector<std::vector<EntityCell>> entityCells_; ///< by input
    std::vector<Cell> durations_;
};

} // namespace pathfront::inline system
