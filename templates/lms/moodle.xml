<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category in categories %}
<question type="category"><category><text>{{ category.path }}</text></category></question>
{% for question in category.questions %}
<question type="cloze">
<name><text>{{ question.name }}</text></name>
<questiontext format="html"><text>{{ question.text | cdata }}</text></questiontext>
<generalfeedback format="html"><text>{{ question.solution | cdata }}</text></generalfeedback>
<penalty>0</penalty>
<idnumber>{{ question.id }}</idnumber>
<tags>{% for tag in category.tags %}<tag><text>{{ tag }}</text></tag>{% endfor %}</tags>
</question>
{% endfor %}
{% endfor %}
</quiz>
