#pragma once

#include "ui/diagram/painting/content.h"
#include "ui/diagram/painting/shading.h"

#include <QStringList>

#include <set>
#include <unordered_map>
#include <vector>

namespace pathfront::inline diagram {

struct ProblemMark {
    bool isError = false; ///< or else all are warnings
    QStringList messages;
    bool operator==(const ProblemMark&) const = default;
};

/// What is pointed out on a diagram. An id of 0 marks nothing.
struct DiagramMarks {
    ElementId target = 0;
    std::vector<ElementId> path; ///< transitions; all else is dimmed unless it is empty
    int currentStep = -1;        ///< an index into the path
    std::set<ElementId> active;  ///< where a simulation is; the states around these are active too
    std::set<ElementId> selected;
    std::unordered_map<ElementId, ProblemMark> problems;
    Shading shading;
    std::vector<int> numbers; ///< by place in the path; empty if they count from 1

    bool operator==(const DiagramMarks&) const = default;

    ElementId currentTransition() const {
        return currentStep >= 0 && currentStep < std::ssize(path) ? path[currentStep] : 0;
    }
};

/// The marks that a collapsed state takes over from what it hides: all their problems, and one shade that sums theirs
/// up.
DiagramMarks marksOfHidden(const DiagramMarks& marks, const DiagramContent& content);

/// The numbers of the steps at which a path uses each transition.
std::unordered_map<ElementId, std::vector<int>> stepNumbers(const DiagramMarks& marks);

/// "2, 5–9". Past `mostRuns` runs of numbers, the rest are counted: "2, 4, 6 +11".
QString compactNumbers(const std::vector<int>& ascending, int mostRuns);

} // namespace pathfront::inline diagram
