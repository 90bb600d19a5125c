<?xml version="1.0" encoding="UTF-8"?>
{% macro html(text) %}<material><mattext texttype="text/html">{{ text | forceescape }}</mattext></material>{% endmacro %}
{% macro feedback(name, text) %}{% if text %}<itemfeedback ident="{{ name }}"><flow_mat>{{ html(text) }}</flow_mat></itemfeedback>{% endif %}{% endmacro %}
{% macro shows(name, condition) %}<respcondition continue="Yes"><conditionvar>{{ condition }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ name }}"/></respcondition>{% endmacro %}
{% macro equals(value, response="response1") %}<varequal respident="{{ response }}">{{ value }}</varequal>{% endmacro %}
{% macro scores() %}<respcondition continue="No"><conditionvar>{{ caller() }}</conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>{% endmacro %}
{% macro field(label, value) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ value }}</fieldentry></qtimetadatafield>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ assignment.title }}">
<section ident="root_section">
{% for group in groups %}
{% set name = "%s_g%d" % (ident, loop.index) %}
<section ident="{{ name }}" title="{{ group.title }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>{{ group.points | points }}</points_per_item></selection_extension></selection></selection_ordering>
{% for entry in group.entries %}
{% set is_grid = entry.type == "fill_in_multiple_blanks_question" %}
<item ident="{{ name }}_v{{ loop.index }}" title="{{ group.title }}, variant {{ loop.index }}">
<itemmetadata><qtimetadata>{{ field("question_type", entry.type) }}{{ field("points_possible", group.points | points) }}</qtimetadata></itemmetadata>
<presentation>
{{ html(entry.text) }}
{% if "options" in entry %}
{# Labels are numbers, since Canvas sorts feedback by the words inside its ident. #}
<response_lid ident="response1" rcardinality="{{ 'Multiple' if entry.type == 'multiple_answers_question' else 'Single' }}"><render_choice>
{% for option, _, _ in entry.options %}
<response_label ident="{{ 100 + loop.index }}">{{ html(option | lms_inline) }}</response_label>
{% endfor %}
</render_choice></response_lid>
{% elif is_grid %}
{% for cells in entry.right %}
{% set row = loop.index %}
{% for cell in cells %}
<response_lid ident="response_r{{ row }}c{{ loop.index }}"><material><mattext>r{{ row }}c{{ loop.index }}</mattext></material><render_choice><response_label ident="{{ 1000 * row + loop.index }}"><material><mattext texttype="text/plain">{{ cell | int }}</mattext></material></response_label></render_choice></response_lid>
{% endfor %}
{% endfor %}
{% else %}
<response_str ident="response1" rcardinality="Single"><render_fib{% if "ranges" in entry %} fibtype="Decimal"{% endif %}><response_label ident="answer1"/></render_fib></response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
{% if entry.solution %}
{{ shows("general_fb", "<other/>" | safe) }}
{% endif %}
{% if "ranges" in entry %}
{% for low, high in entry.ranges %}
{% call scores() %}<vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte>{% endcall %}

{% endfor %}
{% elif entry.type == "multiple_answers_question" %}
{% call scores() %}<and>{% for _, right, _ in entry.options %}{% if right %}{{ equals(100 + loop.index) }}{% else %}<not>{{ equals(100 + loop.index) }}</not>{% endif %}{% endfor %}</and>{% endcall %}

{% elif "options" in entry %}
{# The last condition that names a choice decides its weight, so feedback comes first. #}
{% for _, _, why in entry.options %}{% if why %}{{ shows("%d_fb" % (100 + loop.index), equals(100 + loop.index)) }}{% endif %}{% endfor %}

{% for _, right, _ in entry.options %}{% set label = 100 + loop.index %}{% if right %}{% call scores() %}{{ equals(label) }}{% endcall %}{% endif %}{% endfor %}

{% elif is_grid %}
{% for cells in entry.right %}
{% set row = loop.index %}
{% for cell in cells %}
<respcondition><conditionvar>{{ equals(1000 * row + loop.index, "response_r%dc%d" % (row, loop.index)) }}</conditionvar><setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / (entry.right | length * cells | length)) }}</setvar></respcondition>
{% endfor %}
{% endfor %}
{% else %}
{% call scores() %}{% for text in entry.right %}{{ equals(text) }}{% endfor %}{% endcall %}

{% endif %}
{% if entry.hints %}
{{ shows("general_incorrect_fb", "<other/>" | safe) }}
{% endif %}
</resprocessing>
{{ feedback("general_fb", entry.solution) }}{{ feedback("general_incorrect_fb", entry.hints) }}
{% for _, _, why in entry.get("options", []) %}{{ feedback("%d_fb" % (100 + loop.index), why | lms) }}{% endfor %}

</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
