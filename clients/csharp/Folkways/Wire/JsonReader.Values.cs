#nullable enable
using System.Collections.Generic;
using System.Globalization;
using System.Numerics;

namespace Folkways.Wire
{
    // The types that are written by hand. Every other one reads itself, in generated code.
    internal sealed partial class JsonReader
    {
        public Person ReadPerson() => ReadObject().Held as Person ?? throw Fault("a person");

        public Row ReadRow() => (Row)Fill(new Row(), reader => reader.ReadValue());

        public Value ReadValue(int depth = 0)
        {
            CheckDepth(depth);
            if (Peek() == '{') return ReadObject();
            if (!Take('[')) return ReadScalar();
            var items = new List<Value>();
            while (HasItem()) items.Add(ReadValue(depth + 1));
            return Value.Tuple(items.ToArray());
        }

        Value ReadScalar()
        {
            if (IsNull()) return default;
            if (Peek() == '"') return Text();
            if (Peek() is 't' or 'f') return Bool();
            return Number(out long whole, out double real) ? whole : (Value)real;
        }

        /// <summary>A person, a number that JSON cannot hold, or an opaque object.</summary>
        Value ReadObject()
        {
            (Value? id, Value? other, string name) = ((Value?)null, (Value?)null, "");
            Expect('{');
            while (NextField() is { } field)
            {
                if (field == "person") id = ReadScalar();
                else if (field == "name") name = Text();
                else if (field == "number") other = BigNumber(Text());
                else if (field == "label") other = Value.Opaque(Text());
                else Skip();
            }
            if (id.HasValue) return new Person(id.Value, name);
            return other ?? throw Fault("a value");
        }

        static Value BigNumber(string digits) => digits switch
        {
            "nan" => double.NaN,
            "inf" => double.PositiveInfinity,
            "-inf" => double.NegativeInfinity,
            _ => Value.Integer(BigInteger.Parse(digits, CultureInfo.InvariantCulture)),
        };
    }
}
