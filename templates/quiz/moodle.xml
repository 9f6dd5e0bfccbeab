<?xml version="1.0" encoding="UTF-8"?>
{% macro html(tag, content) %}<{{ tag }} format="html"><text>{{ content }}</text></{{ tag }}>{% endmacro %}
<quiz>
{% for category, questions in categories %}
<question type="category"><category><text>$course$/top/{{ category }}</text></category></question>
{% for question in questions %}
<question type="{{ question.type }}">
  <name><text>{{ question.name }}</text></name>
  <questiontext format="html"><text>{{ question.text }}</text>
{% if question.figure %}
    <file name="{{ question.figure.name }}" path="/" encoding="base64">{{ question.figure.base64 }}</file>
{% endif %}
  </questiontext>
  {{ html("generalfeedback", question.feedback) }}
  <defaultgrade>1</defaultgrade>
  <penalty>0</penalty>
{% if question.type == "multichoice" %}
  <single>{{ question.single | lower }}</single>
  <shuffleanswers>{{ question.shuffle | lower }}</shuffleanswers>
  <answernumbering>none</answernumbering>
{% endif %}
{% for answer in question.answers %}
  <answer fraction="{{ answer.fraction }}" format="{{ 'html' if question.type == 'multichoice' else 'moodle_auto_format' }}">
    <text>{{ answer.text }}</text>
{% if answer.tolerance %}
    <tolerance>{{ answer.tolerance }}</tolerance>
{% endif %}
    {{ html("feedback", answer.feedback) }}
  </answer>
{% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>
