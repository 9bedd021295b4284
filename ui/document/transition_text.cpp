#include "ui/document/transition_text.h"

#include "core/model/chart/hierarchy.h"
#include "core/model/time_outs.h"

#include <QStringList>

namespace pathfront::inline document {

QString sourceName(const Model& model, int transition) {
    const Model& written = model.written();
    return QString::fromStdString(written.states[written.transitions[transition].source].name);
}

QString targetText(const Model& model, int transition) {
    const Model& written = model.written();
    QStringList names;
    for (const Target& target : targetsOf(written.transitions[transition])) {
        const char* lead = target.history == History::Deep      ? "deep history "
                           : target.history == History::Shallow ? "history "
                                                                : "";
        names << QString::fromStdString(lead + written.states[target.state].name);
    }
    return names.isEmpty() ? sourceName(model, transition) : names.join(QStringLiteral(", "));
}

QString triggerText(const Model& model, int transition) {
    const Transition& written = model.written().transitions[transition];
    return QString::fromStdString(written.input != kNoInput ? model.written().inputs[written.input].name
                                  : written.after > 0       ? printTimeOut(model, written)
                                  : written.whenDone        ? "when done"
                                                            : "");
}

} // namespace pathfront::inline document
