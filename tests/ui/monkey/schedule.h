#pragma once

#include <QRandomGenerator>

#include <functional>
#include <map>

namespace pathfront::testing {

/// Takes all timing from a seed, for as long as it lives. The window's clock moves only when it is told to. A task's
/// work is done as it starts, and its end is announced some moves later, so that the monkey acts while it "runs".
class Schedule {
public:
    explicit Schedule(quint32 seed);
    ~Schedule();

    /// Lets some time pass, and ends the tasks that are due.
    void advance();

    /// For the next few layouts, the Graphviz helper ends without an answer.
    void breakHelpers() { tasksWithBrokenHelpers_ = 4; }

    int helpersBroken() const { return helpersBroken_; }

private:
    QRandomGenerator random_;
    int move_ = 0;
    std::multimap<int, std::function<void()>> endings_; ///< by move
    int tasksWithBrokenHelpers_ = 0;
    int helpersBroken_ = 0;
};

} // namespace pathfront::testing
