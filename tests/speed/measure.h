#pragma once

#include <QStringList>

namespace pathfront::speed {

struct Timing {
    enum class End { Done, Capped, Failed };

    End end = End::Failed;
    double processorMs = 0; ///< of all threads and helper programs
    double clockMs = 0;
    double megabytes = 0; ///< at the peak, for a program of its own
    double stallMs = 0;   ///< the longest stretch of work on the GUI thread, for a case in the window
    double job = 0;       ///< bytes read and written, which is what the time may fairly grow with
};

/// Runs a program in a folder, with its output in the files `stdout` and `stderr` there. Status 1 counts as done.
Timing timeProgram(const QStringList& command, const QString& folder, double capSeconds);

/// Has this process killed after so much more processor time, or soon if it hangs.
void capThisProcess(double seconds);

/// Used so far by this process and the children that have ended.
double processMilliseconds();
double threadMilliseconds();

} // namespace pathfront::speed
