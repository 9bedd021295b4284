#include "ui/simulator/argument_field.h"

#include "core/model/domain.h"
#include "core/model/printer.h"
#include "core/model/value_parser.h"
#include "ui/theme/controls.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace pathfront {
namespace {

QString bareText(const Value& value) {
    const auto* text = value.as<std::string>();
    return QString::fromStdString(text != nullptr ? *text : printValue(value));
}

} // namespace

ArgumentField::ArgumentField(const Field& parameter, const Value& shown)
    : isText_(parameter.type->kind == Type::Kind::String) {
    const Domain domain = parameter.type->isScalar() ? effectiveDomain(*parameter.type, parameter.domain) : Domain();
    const QString name = QString::fromStdString(parameter.name);
    QWidget* editor = nullptr;
    choices_ = domain.choices;
    if (choices_.empty()) {
        editor = line_ = new QLineEdit(bareText(shown));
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
    describeControl(editor, name,
                    plainToolTip(QString::fromStdString(parameter.name + ": " + parameter.type->name + range)));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(quietLabel(name));
    row->addWidget(editor, 1);
}

Value ArgumentField::value() const {
    if (list_ != nullptr) {
        return choices_[list_->currentIndex()];
    }
    return isText_ ? Value{line_->text().toStdString()} : parseValue(line_->text().toStdString());
}

} // namespace pathfront
