<?xml version="1.0" encoding="UTF-8"?>
{% macro material(content) %}<material><mattext texttype="text/html">{{ content }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro equal(value) %}<varequal respident="response1">{{ value }}</varequal>{% endmacro %}
{% macro display(ident) %}<displayfeedback feedbacktype="Response" linkrefid="{{ ident }}"/>{% endmacro %}
{% macro feedback(ident, content) %}<itemfeedback ident="{{ ident }}"><flow_mat>{{ material(content) }}</flow_mat></itemfeedback>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<section ident="root_section">
{% for group, items in groups %}
<section ident="{{ ident }}_group_{{ loop.index }}" title="{{ group }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>1</points_per_item></selection_extension></selection></selection_ordering>
{% for item in items %}
{% set several = item.type == "multiple_answers_question" %}
<item ident="{{ item.ident }}" title="{{ item.title }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", item.type) }}
    {{ field("points_possible", 1) }}
    {{ field("original_answer_ids", item.options | map(attribute="ident") | join(",") or item.ident ~ "_0") }}
    {{ field("assessment_question_identifierref", item.ident ~ "_ref") }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ material(item.text) }}
{% if item.options %}
    <response_lid ident="response1" rcardinality="{{ 'Multiple' if several else 'Single' }}"><render_choice>
{% for option in item.options %}
      <response_label ident="{{ option.ident }}">{{ material(option.text) }}</response_label>
{% endfor %}
    </render_choice></response_lid>
{% else %}
    <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ display("general_fb") }}</respcondition>
{% for option in item.options if option.feedback %}
    <respcondition continue="Yes"><conditionvar>{{ equal(option.ident) }}</conditionvar>{{ display(option.ident ~ "_fb") }}</respcondition>
{% endfor %}
    <respcondition continue="No"><conditionvar>
{% if several %}
      <and>{% for option in item.options %}{% if option.right %}{{ equal(option.ident) }}{% else %}<not>{{ equal(option.ident) }}</not>{% endif %}{% endfor %}</and>
{% elif item.options %}
      {{ equal((item.options | selectattr("right") | first).ident) }}
{% else %}
      <or>{{ equal(item.value) }}<and><vargte respident="response1">{{ item.low }}</vargte><varlte respident="response1">{{ item.high }}</varlte></and></or>
{% endif %}
    </conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% if item.if_wrong %}
    <respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ display("general_incorrect_fb") }}</respcondition>
{% endif %}
  </resprocessing>
  {{ feedback("general_fb", item.feedback) }}
{% if item.if_wrong %}
  {{ feedback("general_incorrect_fb", item.if_wrong) }}
{% endif %}
{% for option in item.options if option.feedback %}
  {{ feedback(option.ident ~ "_fb", option.feedback) }}
{% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
