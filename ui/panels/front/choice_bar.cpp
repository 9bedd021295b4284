#include "ui/panels/front/choice_bar.h"

#include "core/generate/fronts/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QButtonGroup>

namespace pathfront::inline panels {

ChoiceBar::ChoiceBar() : buttons_(new QButtonGroup(this)) {
    const auto buttonFor = [this](const QString& name, const QString& help, const ChoiceRule& rule) {
        QToolButton* button = textToolButton(name, help);
        button->setCheckable(true);
        button->setProperty("chip", true);
        connect(button, &QToolButton::clicked, this, [this, rule] { Q_EMIT ruleChosen(rule); });
        buttons_->addButton(button);
        return button;
    };
    QSpinBox* inputs = spinBox(0, FrontOptions::kLongestSequence, 10);
    inputs->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * 7);
    inputs->setProperty("chip", true);
    describeControl(inputs, tr("Most inputs"), tr("The most inputs that the chosen test may have"));

    QToolButton* shortest = buttonFor(tr("Shortest"), tr("Choose the test with the fewest inputs"), shortestPoint);
    QToolButton* knee = buttonFor(tr("Knee"), tr("Choose the test after which further inputs buy less"), kneePoint);
    QToolButton* most = buttonFor(tr("Most thorough"), tr("Choose the test that covers the most"), mostThoroughPoint);
    QToolButton* within =
        buttonFor(tr("Within"), tr("Choose the most thorough test with at most so many inputs"),
                  [inputs](const TargetFront& front) { return bestPointWithin(front, inputs->value()); });
    connect(inputs, &QSpinBox::valueChanged, within, &QToolButton::click);
    applyLayout(this, hbox({shortest, knee, most, within, inputs, Stretch()}, 3));
}

void ChoiceBar::chooseShortest() {
    buttons_->buttons().first()->click();
}

void ChoiceBar::release() {
    if (QAbstractButton* pressed = buttons_->checkedButton()) {
        buttons_->setExclusive(false);
        pressed->setChecked(false);
        buttons_->setExclusive(true);
    }
}

} // namespace pathfront::inline panels
