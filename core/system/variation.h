#pragma once

#include "core/engine/trace.h"

namespace pathfront::inline system {

/// Makes sequences that the model allows out of the steps of a trace, with expected values from the model.
class TraceVariations {
public:
    TraceVariations(MachineRef machine, Trace original);

    const Trace& original() const { return original_; }

    const std::vector<Stimulus>& stimuli() const { return stimuli_; }

    /// Steps `from` up to `to` give way to `detour`, whose tokens are numbered as they are at that point.
    struct Cut {
        std::size_t from = 0;
        std::size_t to = 0;
        std::vector<Stimulus> detour;
    };

    /// The cuts are in order. Steps that the model would now ignore are left out, unless it ignored them before. A
    /// token follows the step that issued it; if that is gone, the latest takes its place. Nothing after a model fault.
    std::optional<Trace> with(const std::vector<Cut>& cuts) const;
    /// Nothing, too, if the arguments are outside their domains.
    std::optional<Trace> withArguments(std::size_t step, const Value::Record& arguments) const;

private:
    class Builder;

    MachineRef machine_;
    Trace original_;
    std::vector<Stimulus> stimuli_;
    std::vector<std::int64_t> issued_; ///< how many tokens there are before each step, and after the last
};

} // namespace pathfront::inline system
