#include "ui/panels/simulator/argument_field.h"

#include "core/model/domain.h"
#include "core/model/placeholders.h"
#include "core/model/print/printer.h"
#include "core/model/value_parser.h"
#include "ui/panels/simulator/clock.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QLineEdit>

namespace pathfront::inline panels {
namespace {

QString bareText(const Value& value) {
    const auto* text = value.as<std::string>();
    return QString::fromStdString(text != nullptr ? *text : printValue(value));
}

} // namespace

ArgumentField::ArgumentField(const Field& parameter, const Value& shown, bool time)
    : isText_(parameter.type->kind == Type::Kind::String), isToken_(parameter.type->isToken()), isTime_(time),
      firstToken_(tokenOf(shown)) {
    const Domain domain =
        parameter.type->isScalar() && !isToken_ ? effectiveDomain(*parameter.type, parameter.domain) : Domain();
    const QString name = time ? tr("for") : QString::fromStdString(parameter.name);
    QWidget* editor = nullptr;
    choices_ = domain.choices;
    if (choices_.empty() && !isToken_) {
        editor = line_ = new QLineEdit(time ? spelledTime(*shown.as<std::int64_t>()) : bareText(shown));
        line_->setMinimumWidth(fontMetrics().averageCharWidth() * 7);
        connect(line_, &QLineEdit::textChanged, this, &ArgumentField::changed);
        connect(line_, &QLineEdit::returnPressed, this, &ArgumentField::entered);
    } else {
        editor = list_ = new QComboBox;
        list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list_->setMinimumContentsLength(4);
        for (const Value& choice : choices_) {
            list_->addItem(bareText(choice));
            if (choice == shown) {
                list_->setCurrentIndex(list_->count() - 1);
            }
        }
        connect(list_, &QComboBox::currentIndexChanged, this, &ArgumentField::changed);
    }
    const std::string range =
        parameter.domain.low ? " in " + printValue(*parameter.domain.low) + ".." + printValue(*parameter.domain.high)
                             : "";
    if (time) {
        describeControl(editor, tr("Time to wait"), tr("Any time, such as 90s or 1h 30min"));
    } else {
        describeControl(editor, name, QString::fromStdString(parameter.name + ": " + parameter.type->name + range));
    }
    applyLayout(this, hbox({quietLabel(name), {editor, 1}}));
}

void ArgumentField::offerTokens(const QStringList& captions) {
    const QSignalBlocker quiet(list_);
    const std::int64_t newest = captions.size() - 1;
    const std::int64_t chosen = list_->count() == captions.size()
                                    ? list_->currentIndex()
                                    : std::exchange(firstToken_, std::nullopt).value_or(newest);
    while (list_->count() > captions.size()) {
        list_->removeItem(list_->count() - 1);
    }
    list_->addItems(captions.mid(list_->count()));
    for (int i = 0; i < list_->count(); ++i) {
        list_->setItemText(i, captions[i]);
    }
    list_->setCurrentIndex(static_cast<int>(chosen <= newest ? chosen : kNeverIssued));
}

Value ArgumentField::value() const {
    if (isToken_) {
        return tokenValue(list_->currentIndex());
    }
    if (isTime_) {
        return {parseTime(line_->text())};
    }
    if (list_ != nullptr) {
        return choices_[list_->currentIndex()];
    }
    return isText_ ? Value{line_->text().toStdString()} : parseValue(line_->text().toStdString());
}

} // namespace pathfront::inline panels
