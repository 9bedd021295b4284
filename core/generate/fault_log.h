#pragma once

#include "core/generate/front.h"

#include <algorithm>

namespace pathfront {

/// Each fault once, with the shortest sequence seen to cause it.
class FaultLog {
public:
    /// Calls `makeStimuli` only if `length` beats what is known.
    template <typename MakeStimuli>
    void note(const Fault& fault, std::size_t length, MakeStimuli makeStimuli) {
        const auto known = std::ranges::find(reports_, fault, &FaultReport::fault);
        if (known == reports_.end()) {
            reports_.push_back({fault, makeStimuli()});
        } else if (length < known->stimuli.size()) {
            known->stimuli = makeStimuli();
        }
    }

    const std::vector<FaultReport>& reports() const { return reports_; }

    void clear() { reports_.clear(); }

private:
    std::vector<FaultReport> reports_;
};

} // namespace pathfront
