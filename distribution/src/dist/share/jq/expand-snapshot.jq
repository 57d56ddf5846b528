# Turns each table of a snapshot into the list of objects that it stands for, as in format 1:
#   jq -f expand-snapshot.jq monday.json

def cells($rows):
  if type == "array" then .
  elif has("edits") then
    .edits as $e | [foreach range(0; $e | length; 3) as $i (""; .[:$e[$i]] + $e[$i + 1] + .[length - $e[$i + 2]:])]
  elif has("zip") then
    (.zip | map(cells($rows))) as $places | [range($rows) as $row | [$places[][$row] | select(. != "")]]
  else
    (.times | cells($rows)) as $times | (.repeat | cells($times | length)) as $values
    | [range($times | length) as $i | range($times[$i]) | $values[$i]]
  end;

def expand:
  if type == "array" then map(expand)
  elif type != "object" then .
  elif has("$rows") then
    .["$rows"] as $rows | (.["$columns"] | map_values(cells($rows))) as $columns
    | [range($rows) as $row | $columns | map_values(.[$row] | expand)]
  else map_values(expand)
  end;

expand | .version = 1
