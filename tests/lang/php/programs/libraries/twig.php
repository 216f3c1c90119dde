<?php
require 'Twig/autoload.php';
$twig = new Twig\Environment(new Twig\Loader\ArrayLoader([
  'base' => '<html><title>{% block title %}Shop{% endblock %}</title>{% block body %}{% endblock %}</html>',
  'macros' => '{% macro row(name, price = 0) %}<td>{{ name|title }}</td><td>{{ price|number_format(2, ",", ".") }}</td>{% endmacro %}',
  'list' => <<<'T'
{% extends 'base' %}{% import 'macros' as m %}{% block title %}{{ parent() }} – {{ name|e('html_attr') }}{% endblock %}
{% block body %}{% for key, price in items|sort %}<tr class="{{ cycle(['odd', 'even'], loop.index0) }}">{{ m.row(key, price) }}</tr>{% else %}none{% endfor %}
{% set total = items|reduce((sum, v) => sum + v, 0) %}{{ total > 10 ? 'dear' : 'cheap' }} {{ "#{name} has #{name|length}" }} {{ items|keys|join(', ', ' and ') }}
{{ items|json_encode|raw }} {{ missing|default('-') }} {{ (1..5)|filter(n => n is odd)|map(n => n ** 2)|reverse|join }} {% apply lower %}<B>LOUD</B>{% endapply %}{{ name|slice(1, 3)|url_encode }}{% endblock %}
T]));
echo $twig->render('list', ['name' => 'Zoë <z>', 'items' => ['tea' => 1234.5, 'ink' => 2]]);
