#include "ui/document/highlight.h"

#include <utility>

namespace pathfront::inline document {

void Highlight::setShading(Shading shading) {
    if (shading_ != shading) {
        shading_ = std::move(shading);
        Q_EMIT shadingChanged();
    }
}

void Highlight::setFindings(std::vector<Diagnostic> findings) {
    if (findings_ != findings) {
        findings_ = std::move(findings);
        Q_EMIT findingsChanged();
    }
}

void Highlight::setStates(std::set<ElementId> states) {
    if (states_ != states) {
        states_ = std::move(states);
        Q_EMIT stateChanged();
    }
}

void Highlight::setTarget(std::optional<ElementId> transition) {
    if (std::exchange(target_, transition) != transition) {
        Q_EMIT targetChanged();
    }
}

void Highlight::setPath(std::vector<ElementId> transitions, std::vector<int> numbers) {
    setStep(std::nullopt);
    if (path_ != transitions || numbers_ != numbers) {
        numbers_ = std::move(numbers);
        path_ = std::move(transitions);
        Q_EMIT pathChanged();
    }
}

void Highlight::setStep(std::optional<int> index) {
    if (std::exchange(step_, index) != index) {
        Q_EMIT stepChanged();
    }
}

} // namespace pathfront::inline document
