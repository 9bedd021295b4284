#pragma once

#include "ui/diagram/painting/shading.h"

#include <QObject>

#include <optional>
#include <set>
#include <vector>

namespace pathfront::inline document {

/// What the window is pointing at. Panels set it and the diagram follows, so that neither knows the other.
class Highlight : public QObject {
    Q_OBJECT

public:
    std::optional<ElementId> target() const { return target_; }

    const std::vector<ElementId>& path() const { return path_; }

    /// For each transition of the path, the number of the input that fires it; empty if they count from 1.
    const std::vector<int>& numbers() const { return numbers_; }

    /// An index into path().
    std::optional<int> step() const { return step_; }

    /// The states that a simulation is in, outer ones too.
    const std::set<ElementId>& states() const { return states_; }

    const Shading& shading() const { return shading_; }

    /// Problems beyond the document's own, which took a search or a proof to find.
    const std::vector<Diagnostic>& findings() const { return findings_; }

    /// The panel on show sets it, and clears it when it is hidden.
    void setShading(Shading shading);
    void setFindings(std::vector<Diagnostic> findings);
    void setStates(std::set<ElementId> states);
    void setTarget(std::optional<ElementId> transition);
    /// Also clears the step.
    void setPath(std::vector<ElementId> transitions, std::vector<int> numbers = {});
    void setStep(std::optional<int> index);

Q_SIGNALS:
    void shadingChanged();
    void findingsChanged();
    void stateChanged();
    void targetChanged();
    void pathChanged();
    void stepChanged();

private:
    Shading shading_;
    std::vector<Diagnostic> findings_;
    std::set<ElementId> states_;
    std::optional<ElementId> target_;
    std::vector<ElementId> path_;
    std::vector<int> numbers_;
    std::optional<int> step_;
};

} // namespace pathfront::inline document
