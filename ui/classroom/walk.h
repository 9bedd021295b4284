#pragma once

#include "core/engine/machine.h"
#include "ui/classroom/round.h"

#include <memory>

namespace pathfront::inline classroom {

/// A run of M-GEO_vsl that can be walked through in both directions, one stage at a time.
class Walk {
public:
    /// Begins with the string, the neighbours and the objective of the paper's table.
    static std::shared_ptr<Walk> ofPaper(double tau, std::uint64_t seed);
    /// The model must have an input. Analyses it, which may take long.
    static std::shared_ptr<Walk> ofModel(const MachineRef& machine, int target, double tau, std::uint64_t seed);

    virtual ~Walk() = default;

    const StringShape& shape() const { return shape_; }

    const Round& round() const { return rounds_[position_ / kStageCount]; }

    Stage stage() const { return static_cast<Stage>(position_ % kStageCount); }

    bool isAtStart() const { return position_ == 0; }

    void forward();
    void back();
    /// Stays in the round.
    void goTo(Stage stage);
    /// Takes this round again with the same random numbers, and forgets those after it.
    void setTau(double tau);

protected:
    explicit Walk(StringShape shape) : shape_(std::move(shape)) {}

    /// Takes a round from where the one before it left the search.
    virtual Round take(std::size_t index, double tau) = 0;

private:
    StringShape shape_;
    std::vector<Round> rounds_;
    std::size_t position_ = 0;
};

} // namespace pathfront::inline classroom
