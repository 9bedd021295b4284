#include "ui/document/document.h"

#include <QFileInfo>

namespace pathfront {

void Document::replace(LoadedModel model) {
    model_ = std::move(model);
    Q_EMIT replaced();
}

QString Document::fileName() const {
    return QFileInfo(path()).fileName();
}

QString Document::title() const {
    return machine() && !machine()->model().title.empty() ? QString::fromStdString(machine()->model().title)
                                                          : fileName();
}

} // namespace pathfront
