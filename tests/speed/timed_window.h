#pragma once

#include "tests/speed/measure.h"
#include "tests/speed/sample.h"
#include "tests/ui/window/driver.h"

namespace pathfront::speed {

/// The whole window with a sample in it, and a stopwatch. Cases share a window for as long as none has changed it.
class TimedWindow {
public:
    using Action = std::function<void()>;
    using Condition = std::function<bool()>;

    TimedWindow(const Sample& sample, double capSeconds) : sample_(sample), capSeconds_(capSeconds) {}

    const Sample& sample() const { return sample_; }

    /// A new window. The deep check is off unless asked for, since it would run beside whatever is timed.
    testing::Driver& emptyWindow(bool checksDeeply = false);
    /// With a copy of the model open, and no tests.
    testing::Driver& modelWindow();
    /// With the sample's suite too.
    testing::Driver& suiteWindow();

    /// Has the next case begin with a new window.
    void spoil() { reusable_ = false; }

    void openModel();
    void openSuite();
    /// Answers the file dialog that is about to open, without the typing that the driver would spend time on.
    static void chooseFile(const QString& path);
    /// The menu item with this text, anywhere unless its menu is given.
    void trigger(const QString& text, const QObject* menu = nullptr) const;

    /// Whether all background work has ended, and the diagram is painted.
    bool isIdle() const;
    void commitTyping() const;

    /// From the start of `action` until `isDone`, or else until idle.
    Timing time(const Action& action, const Condition& isDone = {}) const;

private:
    const Sample& sample_;
    double capSeconds_;
    std::optional<testing::Driver> user_;
    bool reusable_ = false;
};

} // namespace pathfront::speed
