#pragma once

#include "ui/classroom/walk.h"

#include <QCoreApplication>

namespace pathfront::inline classroom {

/// The words that go with a walk.
class Narration {
    Q_DECLARE_TR_FUNCTIONS(Narration)

public:
    static QString title(Stage stage);
    /// What has just happened, with the figures of this round.
    static QString sentence(const Walk& walk);
    static QString percent(double chance);

private:
    static QString ofString(const Walk& walk);
    static QString ofArchive(const Round& round);
    static QString ofMove(const Walk& walk);
};

} // namespace pathfront::inline classroom
