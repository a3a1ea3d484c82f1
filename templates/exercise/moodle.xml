<?xml version="1.0" encoding="UTF-8"?>
<!-- Made by jmem. -->
<quiz>
{%- for (category, items) in categories %}
  <question type="category">
    <category><text>$course$/top/{{ category }}</text></category>
  </question>
  {%- for item in items %}
  <question type="{{ item.marking.kind }}">
    <name><text>{{ item.name }}</text></name>
    <questiontext format="html"><text>{{ item.text }}</text></questiontext>
    <generalfeedback format="html">
      <text>{{ item.feedback }}</text>
      {%- for (name, data) in item.files %}
      <file name="{{ name }}" path="/" encoding="base64">{{ data }}</file>
      {%- endfor %}
    </generalfeedback>
    <defaultgrade>{{ item.points }}</defaultgrade>
    {%- if item.marking.kind == "multichoice" %}
    <single>true</single>
    <shuffleanswers>0</shuffleanswers>
    <answernumbering>ABCD</answernumbering>
    {%- else if item.marking.kind == "shortanswer" %}
    <usecase>1</usecase>
    {%- else if item.marking.kind == "essay" %}
    <responseformat>monospaced</responseformat>
    <graderinfo format="html"><text>{{ item.solution }}</text></graderinfo>
    {%- endif %}
    {%- for (answer, share) in item.marking.answers %}
    <answer fraction="{{ share }}" format="{% if item.marking.kind == "multichoice" %}html{% else %}moodle_auto_format{% endif %}">
      <text>{{ answer }}</text>
      <feedback format="html"><text></text></feedback>
      {%- if item.marking.kind == "numerical" %}
      <tolerance>{{ item.marking.tolerance }}</tolerance>
      {%- endif %}
    </answer>
    {%- endfor %}
  </question>
  {%- endfor %}
{%- endfor %}
</quiz>
