#pragma once

#include "ui/document/files/savable_model.h"

#include <QMenu>

namespace pathfront::inline formats {
struct ModelFormat;
} // namespace pathfront::inline formats

namespace pathfront::inline window {

/// The menu that writes the open model in other tools' formats. The model's own file stays what it was.
class ModelExporter : public QMenu {
    Q_OBJECT

public:
    ModelExporter(const Document& document, SavableModel& file, QWidget* window);

Q_SIGNALS:
    void exported(const QString& path);

private:
    void exportAs(const ModelFormat& format);
    QString chooseDestination(const ModelFormat& format);
    void refuse(const QString& reason);

    const Document& document_;
    SavableModel& file_;
    Task writing_{Task::Kind::Awaited};
};

} // namespace pathfront::inline window
