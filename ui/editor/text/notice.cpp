#include "ui/editor/text/notice.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QPainter>
#include <QToolButton>

namespace pathfront::inline editor {
namespace {

constexpr int kNoticeIcon = 15;

} // namespace

Tone toneOf(Severity severity) {
    return severity == Severity::Error ? Tone::Error : Tone::Warning;
}

QIcon iconOf(Severity severity) {
    return themedIcon(severity == Severity::Error ? "error" : "warning", toneOf(severity));
}

QToolButton* iconButton(const char* icon, const QString& name, const QString& help) {
    auto* button = new QToolButton;
    button->setIcon(themedIcon(icon));
    describeControl(button, name, help);
    return button;
}

Notice::Notice() : label_(wordWrapped(shrinkable(plainLabel()))) {
    applyLayout(this, hbox({label_}), {kNoticeIcon + 6, 1, 0, 1});
    hide();
}

void Notice::setMessage(const QString& message, Severity severity) {
    severity_ = severity;
    label_->setText(message.left(1).toUpper() + message.mid(1));
    setVisible(!message.isEmpty());
    update();
}

void Notice::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const int top = (height() - label_->heightForWidth(label_->width())) / 2;
    iconOf(severity_).paint(&painter, QRect(0, top, kNoticeIcon, fontMetrics().height()));
}

} // namespace pathfront::inline editor
