#pragma once

#include "core/model/source.h"

#include <QObject>

#include <optional>
#include <vector>

namespace pathfront {

/// What the window is pointing at. Panels set it and the diagram follows, so that neither knows the other.
class Spotlight : public QObject {
    Q_OBJECT

public:
    std::optional<ElementId> target() const { return target_; }

    const std::vector<ElementId>& path() const { return path_; }

    /// An index into path().
    std::optional<int> step() const { return step_; }

    /// The state that a simulation is in.
    std::optional<ElementId> state() const { return state_; }

    void setState(std::optional<ElementId> state);
    void setTarget(std::optional<ElementId> transition);
    /// Also clears the step.
    void setPath(std::vector<ElementId> transitions);
    void setStep(std::optional<int> index);

Q_SIGNALS:
    void stateChanged();
    void targetChanged();
    void pathChanged();
    void stepChanged();

private:
    std::optional<ElementId> state_;
    std::optional<ElementId> target_;
    std::vector<ElementId> path_;
    std::optional<int> step_;
};

} // namespace pathfront
