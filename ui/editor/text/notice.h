#pragma once

#include "core/model/source.h"
#include "ui/widgets/icons.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace pathfront::inline editor {

Tone toneOf(Severity severity);
QIcon iconOf(Severity severity);

QToolButton* iconButton(const char* icon, const QString& name, const QString& help);

/// A problem or a refusal, shown in place. It takes no room while it has nothing to say.
class Notice : public QWidget {
    Q_OBJECT

public:
    Notice();

    void setMessage(const QString& message, Severity severity = Severity::Error);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* label_;
    Severity severity_ = Severity::Error;
};

} // namespace pathfront::inline editor
