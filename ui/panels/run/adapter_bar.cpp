#include "ui/panels/run/adapter_bar.h"

#include "ui/widgets/controls.h"

#include <QDir>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QSettings>

namespace pathfront::inline panels {
namespace {

constexpr auto kAdaptersSetting = "adapters";

} // namespace

AdapterBar::AdapterBar(const Document& document, QAction* run)
    : document_(document), command_(new QLineEdit), place_(elided(quietLabel())), timeout_(new QDoubleSpinBox) {
    command_->setPlaceholderText(tr("The command that starts your adapter"));
    describeControl(command_, tr("Adapter command"), tr("A shell command that speaks for your system"));
    timeout_->setRange(0.1, 9999);
    timeout_->setDecimals(1);
    timeout_->setPrefix(tr("≤ "));
    timeout_->setSuffix(tr(" s"));
    describeControl(timeout_, tr("Time limit"),
                    tr("How long to wait for each reply; starting may take four times as long"));
    setFocusProxy(command_);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(command_, 0, 0);
    grid->addWidget(actionButton(run), 0, 1);
    grid->addWidget(place_, 1, 0);
    grid->addWidget(timeout_, 1, 1);
    grid->setColumnStretch(0, 1);

    connect(command_, &QLineEdit::returnPressed, this, &AdapterBar::commandEntered);
    connect(command_, &QLineEdit::textEdited, this, &AdapterBar::remember);
    document.listen(Document::Replaced, this, &AdapterBar::recall);
    document.listen(Document::PathChanged, this, [this] {
        if (!command_->text().isEmpty()) {
            remember();
        }
        recall();
    });
    recall();
}

AdapterOptions AdapterBar::takeOptions() {
    timeout_->interpretText();
    remember();
    return {command_->text().trimmed().toStdString(), folder().toStdString(), timeout_->value()};
}

void AdapterBar::setLocked(bool locked) {
    command_->setReadOnly(locked);
    timeout_->setReadOnly(locked);
}

QString AdapterBar::folder() const {
    return document_.path().isEmpty() || document_.isBundled() ? QDir::currentPath()
                                                               : QFileInfo(document_.path()).absolutePath();
}

void AdapterBar::recall() {
    const QVariantMap kept = QSettings().value(kAdaptersSetting).toMap().value(document_.path()).toMap();
    command_->setText(kept.value("command").toString());
    timeout_->setValue(kept.value("timeout", AdapterOptions().timeout).toDouble());
    place_->setText(tr("Runs in %1").arg(folder()));
    place_->setToolTip(plainToolTip(folder()));
}

void AdapterBar::remember() {
    if (document_.path().isEmpty()) {
        return;
    }
    QSettings settings;
    QVariantMap all = settings.value(kAdaptersSetting).toMap();
    all[document_.path()] = QVariantMap{{"command", command_->text()}, {"timeout", timeout_->value()}};
    settings.setValue(kAdaptersSetting, all);
}

} // namespace pathfront::inline panels
