#include "ui/document/files/notice_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

namespace pathfront::inline document {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent), message_(wordWrapped(plainLabel())) {
    setProperty("bar", true);
    auto* sign = new QLabel;
    sign->setPixmap(themedIcon("warning", Tone::Warning).pixmap(QSize(18, 18), devicePixelRatio()));
    applyLayout(this, hbox({sign, {message_, 1}}), {12, 6, 12, 6});
    hide();
}

void NoticeBar::post(const QString& message, const std::vector<Answer>& answers) {
    for (QWidget* button : std::exchange(buttons_, {})) {
        button->hide();
        button->deleteLater();
    }
    message_->setText(message);
    for (const Answer& answer : answers) {
        auto* button = new QPushButton(answer.text);
        describeControl(button, answer.text, answer.help);
        connect(button, &QPushButton::clicked, this, [this, act = answer.act] {
            hide();
            if (act) {
                act();
            }
        });
        layout()->addWidget(button);
        buttons_.push_back(button);
    }
    show();
}

void NoticeBar::post(const QString& message) {
    post(message, {{tr("Dismiss"), tr("Hide this message"), {}}});
}

} // namespace pathfront::inline document
