<?php namespace App\Page; class About { function show() { return '<about>'; } }
