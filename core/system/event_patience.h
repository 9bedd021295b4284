#pragma once

#include <chrono>

namespace pathfront::inline system {

/// Says when to keep a step open for an event that may be on its way. Waiting is right for an adapter that writes
/// events late, and slow for all others, so it goes by what the adapter has done.
class EventPatience {
public:
    static constexpr std::chrono::milliseconds kForAnOutput{250};
    static constexpr std::chrono::milliseconds kAtTheEndOfATest{10};

    void noteEvent() { hasSeenOne_ = true; }

    /// One has come after the reply of its step, or may have.
    void noteLateEvent() { hasSeenALateOne_ = true; }

    void noteWaitInVain() { waitsLeft_ -= waitsLeft_ > 0 ? 1 : 0; }

    bool hasSeenAnEvent() const { return hasSeenOne_; }

    bool awaitsARequiredOutput() const { return hasSeenOne_ || waitsLeft_ > 0; }

    bool awaitsAnOptionalOutput() const { return hasSeenALateOne_; }

private:
    bool hasSeenOne_ = false;
    bool hasSeenALateOne_ = false;
    int waitsLeft_ = 8;
};

} // namespace pathfront::inline system
