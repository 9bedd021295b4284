#pragma once

#include "ui/diagram/painting/shading.h"
#include "ui/panels/run/run_session.h"

#include <QWidget>

class QLineEdit;
class QSpinBox;

namespace pathfront::inline widgets {
class Plot;
} // namespace pathfront::inline widgets

namespace pathfront::inline panels {

/// How long to explore, and with which seed.
class ExploreBar : public QWidget {
    Q_OBJECT

public:
    ExploreBar();

    /// None means until it is stopped.
    std::optional<int> seconds();
    /// A fresh one, unless the user has typed one.
    std::uint64_t seed() const;

private:
    QSpinBox* seconds_;
    QLineEdit* seed_;
};

/// A chart of how an exploration's coverage has grown.
class ExplorationChart : public QWidget {
    Q_OBJECT

public:
    explicit ExplorationChart(const RunSession& session);

private:
    void refresh();

    const RunSession& session_;
    Plot* plot_;
};

/// Which transitions the session's exploration has fired; nothing if it has run a suite.
Shading explorationShading(const RunSession& session);

} // namespace pathfront::inline panels
